"""The bytes of WebAssembly's instructions, as its specification numbers them."""

from __future__ import annotations


def unsigned(number: int) -> bytes:
    """LEB128."""
    found = bytearray()
    while number > 0x7F:
        found.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*found, number])


def signed(number: int) -> bytes:
    found = bytearray()
    while not -0x40 <= number < 0x40:
        found.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*found, number & 0x7F])


def _run(first: int, prefix: str, names: str) -> dict[str, bytes]:
    return {prefix + name: bytes([code]) for code, name in enumerate(names.split(), first)}


def _vector_run(first: int, prefix: str, names: str) -> dict[str, bytes]:
    return {name: b"\xfd" + unsigned(code[0]) for name, code in _run(first, prefix, names).items()}


_COMPARISONS = "eqz eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u"
_ARITHMETIC = "clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u"

OPCODES = {
    **_run(0x00, "", "unreachable nop block loop if else"),
    **_run(0x0B, "", "end br br_if br_table return call"),
    **_run(0x1A, "", "drop select"),
    **_run(0x20, "", "local.get local.set local.tee global.get global.set"),
    **_run(0x28, "", "i32.load i64.load f32.load"),
    **_run(0x30, "i64.load", "8_s 8_u 16_s 16_u 32_s 32_u"),
    **_run(0x36, "", "i32.store i64.store f32.store"),
    **_run(0x3C, "i64.store", "8 16 32"),
    **_run(0x41, "", "i32.const i64.const f32.const"),
    **_run(0x45, "i32.", _COMPARISONS),
    **_run(0x50, "i64.", _COMPARISONS),
    **_run(0x5B, "f32.", "eq ne lt gt le ge"),
    **_run(0x67, "i32.", f"{_ARITHMETIC} rotl rotr"),
    **_run(0x79, "i64.", f"{_ARITHMETIC} rotl rotr"),
    **_run(0x8B, "f32.", "abs neg ceil floor trunc nearest sqrt add sub mul div min max copysign"),
    **_run(0xA7, "i32.", "wrap_i64"),
    **_run(0xAC, "i64.", "extend_i32_s extend_i32_u trunc_f32_s trunc_f32_u"),
    **_run(0xB4, "f32.", "convert_i64_s convert_i64_u"),
    **_run(0xC2, "i64.", "extend8_s extend16_s extend32_s"),
    "memory.copy": b"\xfc\x0a\0\0",  # The zeros say which memory.
    "memory.fill": b"\xfc\x0b\0",
    **_vector_run(0x00, "v128.", "load"),
    **_vector_run(0x0B, "", "v128.store v128.const i8x16.shuffle"),
    **_vector_run(0x13, "f32x4.", "splat"),
    **_vector_run(0x1F, "f32x4.", "extract_lane"),
    **_vector_run(0x41, "f32x4.", "eq ne lt gt le ge"),
    **_vector_run(0x4D, "v128.", "not and andnot or xor"),
    **_vector_run(0xE0, "f32x4.", "abs neg"),
    **_vector_run(0xE3, "f32x4.", "sqrt add sub mul div min max pmin pmax"),
}

TYPES = {"i32": b"\x7f", "i64": b"\x7e", "f32": b"\x7d", "v128": b"\x7b"}
