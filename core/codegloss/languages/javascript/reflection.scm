; include: ecmascript/reflection.scm
