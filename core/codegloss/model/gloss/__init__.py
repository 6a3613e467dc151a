"""The bundled network: its input, its modules, its search and its export."""
