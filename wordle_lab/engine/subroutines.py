"""Compiled functions that only other compiled code calls.

For each function that it is given, numba writes a wrapper for Python, optimises the function with
all its callees, and makes machine code of the lot. In a deep chain of calls, the innermost function
is thus optimised many times over. A *subroutine* is only translated to LLVM's language, and is
optimised once, as part of the kernel that uses it. That halves the wait on first use.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from .runtime import OPTIONS, Function

# numba's own type hints are too patchy for strict checking, so its modules are taken untyped.
cgutils, codegen, compiler, extending, registry, templates, types = (
    import_module(f"numba.core.{name}")
    for name in "cgutils codegen compiler extending registry typing.templates types".split()  # noqa: SIM905
)


def define(function: Any, signature_for: Callable[..., Any], emit: Any, *kinds: Any) -> Any:
    """Teach numba to compile calls to a function, or uses of an operator; returns its template.

    `signature_for` turns the arguments' types into a signature, or None if they do not fit, and
    `emit` writes the LLVM instructions. An operator is defined only for the types `kinds`.
    """

    def generic(template: Any, arguments: Any, keywords: Any) -> Any:
        if hasattr(template, "this"):  # the function was called as a method
            whole = signature_for(template.this, *arguments)
            return whole.replace(args=whole.args[1:], recvr=template.this)
        return None if keywords else signature_for(*arguments)

    members = {"key": function, "generic": generic}
    template = type(function.__name__, (templates.AbstractTemplate,), members)
    templates.infer_global(function, types.Function(template))
    extending.lower_builtin(function, *kinds or [types.VarArg(types.Any)])(emit)
    return template


def widened(kind: Any) -> Any:
    """The type that an argument is passed as: every integer that fits becomes an int64."""
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind.bitwidth < 64 else kind


def subroutine(function: Function) -> Function:
    """Let compiled code call `function`. It may not call itself, as a kernel may."""
    template_of(function)
    return function


def inline(function: Function) -> Function:
    """A subroutine that is always copied into its callers, because a call would cost too much."""
    vars(function)["always_inline"] = True
    return subroutine(function)


@cache
def template_of(function: Any) -> Any:
    """How numba is to type and emit a call to this subroutine."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        translated = _translate(function, *signature.args)
        context.add_linking_libs([translated.library])
        return context.call_internal(builder, translated.fndesc, signature, values)

    return define(
        function, lambda *kinds: _translate(function, *map(widened, kinds)).signature, emit
    )


class _Unoptimised(codegen.JITCodeLibrary):  # type: ignore[misc, name-defined]
    """LLVM code that is only ever linked into a kernel, and so is never made ready to run."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Compiler(compiler.Compiler):  # type: ignore[misc, name-defined]
    """numba's compiler, except that a function may return a view of an array.

    numba's type inference refuses that unless it is counting references, for fear that the array
    is freed. Ours belong to Python, so it is told that it counts them, for that one step.
    """

    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        run_pass, real = pipeline._runPass, self.state.targetctx

        def run(index: int, step: Any, state: Any) -> None:
            is_inference = step.name() == "nopython_type_inference"
            state.targetctx = real.subtarget(enable_nrt=True) if is_inference else real
            run_pass(index, step, state)

        pipeline._runPass = run
        return [pipeline]


@cache
def _translate(function: Any, *kinds: Any) -> Any:
    target, flags = registry.cpu_target, compiler.Flags()
    target.options.parse_as_flags(flags, OPTIONS | {"nopython": True})
    flags.no_compile = flags.no_cpython_wrapper = True
    flags.forceinline = hasattr(function, "always_inline")
    library = _Unoptimised(target.target_context.codegen(), function.__qualname__)
    contexts = target.typing_context, target.target_context
    return _Compiler(*contexts, library, kinds, None, flags, {}).compile_extra(function)
