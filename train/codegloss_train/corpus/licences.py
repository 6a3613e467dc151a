"""Find out a package's licence, for the manifest."""

import re
from collections.abc import Mapping

UNKNOWN = "unknown"
_FILE = re.compile(
    r"(?i)(?:^|/)(?:METADATA|PKG-INFO|package\.json|copyright|copying|(?:mit-)?licen[cs]e)"
    r"(?:\.(?:txt|md|rst))?$"
)
_DECLARED = (
    re.compile(r"(?m)^License-Expression: (.+)"),
    re.compile(r"(?m)^Classifier: License :: (?:OSI Approved :: )?(.+)"),
    re.compile(r'"license":\s*"([^"]+)"'),
    re.compile(r"(?m)^License: (?!UNKNOWN)(.{1,60})$"),
)
_WORDINGS = {
    "Apache License": "Apache",
    "Permission is hereby granted, free of charge": "MIT",
    "Redistribution and use in source and binary forms": "BSD",
    "Permission to use, copy, modify, and/or distribute": "ISC",
    "Mozilla Public License": "MPL",
    "Eclipse Public License": "EPL",
    "GNU AFFERO GENERAL PUBLIC LICENSE": "AGPL",
    "GNU LESSER GENERAL PUBLIC LICENSE": "LGPL",
    "GNU GENERAL PUBLIC LICENSE": "GPL",
}


def may_state_licence(path: str) -> bool:
    return bool(_FILE.search(path))


def licence_in(files: Mapping[str, bytes]) -> str:
    """What the outermost file declares, or else the first licence that its wording names."""
    for path in sorted(filter(may_state_licence, files), key=lambda p: (p.count("/"), p)):
        text = files[path].decode(errors="replace").replace("\r", "")
        if declared := next(filter(None, (pattern.search(text) for pattern in _DECLARED)), None):
            return declared[1].strip()
        text = " ".join(text.split())
        if named := [wording for wording in _WORDINGS if wording in text]:
            return _WORDINGS[min(named, key=text.index)]
    return UNKNOWN
