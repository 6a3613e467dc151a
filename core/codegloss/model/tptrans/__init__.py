"""TPTrans: Peng et al., Integrating Tree Path in Transformer for Code Representation (2021)."""
