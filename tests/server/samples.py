"""A badly named, undocumented function in each language, with `$0` on its name.

Each has a neighbour that makes the right name plain, so that any fair model is sure enough of it.
"""

PYTHON = """\
import json


def th$0ing(path):
    with open(path) as file:
        return json.load(file)


def save_json(target, data):
    with open(target, "w") as file:
        json.dump(data, file)
"""

SAMPLES = {
    "a.py": PYTHON,
    "a.js": """\
function th$0ing(value) {
  return typeof value === "string";
}
function isNumber(value) {
  return typeof value === "number";
}
""",
    "a.tsx": """\
export const th$0ing = (value: unknown): boolean => {
  return typeof value === "string";
};
export const isNumber = (value: unknown): boolean => typeof value === "number";
""",
    "a.go": """\
package a

func Th$0ing(name string) *Client {
	return &Client{name: name}
}

func NewServer(name string) *Server {
	return &Server{name: name}
}
""",
    "a.rb": """\
def th$0ing(value)
  @users.delete(value)
end

def add_user(value)
  @users << value
end
""",
    "A.java": """\
class A {
    public void th$0ing(String value) {
        this.name = value;
    }

    public String getName() {
        return name;
    }
}
""",
}

STALE = '''\
def area(width, height):
    """Work out the area, in my own words.

    Args:
        width: How wide it is.
        depth: Gone.
        colour: Gone too.

    Returns:
        The area.
    """
    return wid$0th * height
'''
