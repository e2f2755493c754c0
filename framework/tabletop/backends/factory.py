"""Compiles a program into a machine. To get another for the same program, `copy` that one."""

from __future__ import annotations

from tabletop.backends.machine import InspectableMachine, Mode, Move, MoveMakers
from tabletop.backends.python.build import Build
from tabletop.backends.python.machine import PythonMachine
from tabletop.compiler.ir.passes.prune import without_notes
from tabletop.compiler.ir.program import Program


def python_machine(
    program: Program, makers: MoveMakers[Move], mode: Mode = "fast"
) -> InspectableMachine[Move]:
    build = Build(without_notes(program) if mode == "fast" else program, mode, makers)
    return PythonMachine[Move](build, build.fresh.copy())
