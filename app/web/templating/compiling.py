"""Templates compile as usual, but for one thing that they do hundreds of times on a page."""

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame


class BlankElse(CodeGenerator):
    """`{{ words if shown }}` writes nothing when it is false, without making an `Undefined` and escaping that."""

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:  # noqa: N802
        for written in node.nodes:
            if isinstance(written, nodes.CondExpr) and written.expr2 is None:
                written.expr2 = nodes.Const("", lineno=written.lineno, environment=self.environment)
        super().visit_Output(node, frame)
