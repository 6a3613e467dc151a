"""The recipes by name. Each is imported only when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from codegloss.model.extras import require_extra

if TYPE_CHECKING:
    from codegloss_train.recipes.base import Recipe

# The module, the class and what it imports of the extra.
RECIPES = {
    "gloss": ("gloss", "Gloss", "onnx", "onnxscript"),
    "tptrans": ("tptrans", "TPTransRecipe"),
    "tptrans-alpha": ("tptrans", "TPTransAlphaRecipe"),
    "loc-bert": ("locbert", "LocBertRecipe", "transformers"),
}


def recipe_named(name: str) -> "type[Recipe[Any, Any]]":
    module, attribute, *needs = RECIPES[name]
    require_extra("torch", *needs)
    recipe: type[Recipe[Any, Any]] = getattr(import_module(f"{__name__}.{module}"), attribute)
    return recipe
