#pragma once

#include <QString>

#include <cstdint>
#include <optional>

namespace asmheat {

enum class Level : std::uint8_t { Note, Warning };

/// Something that the reader of a log should know about it.
struct Message
{
    Level level = Level::Warning;
    /// Counted from 1, in the text as restored.
    std::optional<int> line;
    QString text;
};

constexpr QStringView nameOf(Level level)
{
    return level == Level::Warning ? QStringView(u"warning") : QStringView(u"note");
}

} // namespace asmheat
