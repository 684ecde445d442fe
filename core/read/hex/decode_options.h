#pragma once

#include <QStringView>

#include <array>
#include <cstdint>
#include <optional>

namespace asmheat {

enum class Machine : std::uint8_t { X86_64, AArch64, RiscV, X86 };

/// In the order of `Machine`, and as `dump` names them.
inline constexpr std::array<QStringView, 4> machineNames{u"x86-64", u"aarch64", u"riscv64", u"x86"};

/// How to read the hex that a JVM without hsdis prints.
struct DecodeOptions
{
    /// Without one, it is taken from the log or the bytes.
    std::optional<Machine> machine;
    bool usesIntelSyntax = false;

    bool operator==(const DecodeOptions&) const = default;
};

} // namespace asmheat
