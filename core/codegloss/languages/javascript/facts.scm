; include: ecmascript/facts.scm
