"""The conventions by name. A language lists its own in `docs.toml`."""

from collections.abc import Mapping

from codegloss.comments.conventions.base import Convention
from codegloss.comments.conventions.sections import Google, NumPy
from codegloss.comments.conventions.tags import Javadoc, JSDoc, RDoc, Sphinx, TSDoc, Yard

CONVENTIONS: Mapping[str, Convention] = {
    "google": Google(),
    "numpy": NumPy(),
    "sphinx": Sphinx(),
    "jsdoc": JSDoc(),
    "tsdoc": TSDoc(),
    "godoc": Convention(),
    "yard": Yard(),
    "rdoc": RDoc(),
    "javadoc": Javadoc(),
}
