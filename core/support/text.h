#pragma once

#include <QString>
#include <QStringList>
#include <Qt>

#include <cstdint>
#include <string_view>

namespace asmheat {

using namespace Qt::StringLiterals;

/// Replaces control characters, so that the text can do nothing to a terminal, or to the direction of what follows.
QString printable(QString text);

/// Far beyond any name or comment of a real log.
inline constexpr std::size_t longestText = 16'384;

/// Bytes of a log as printable text, cut off after `longestText`.
QString toText(std::string_view bytes);

/// The same, undoing HotSpot's XML entities and `\u00f6` escapes.
QString unescaped(std::string_view bytes);

/// `0x7f4b14ae254c`
QString hexText(std::uint64_t value);

QString fixed(double value, int decimals);

/// With its sign, a true minus for a negative one: `+6.0`, `−6.0`.
QString signedFixed(double value, int decimals);

/// `17,014`
QString grouped(std::int64_t value);

/// `1 fork`, `2 forks`, `2 branches`
QString counted(std::int64_t count, QStringView noun);

QString capitalised(QString text);
bool containsAny(const QString& text, std::initializer_list<QLatin1StringView> parts);
QString withoutTrailingBlanks(QString text);

/// Printable lines of at most `length` characters, broken at blanks where there are any.
QStringList wrapped(const QString& text, int length);

/// `a, b and c`
QString listed(QStringList items);

/// The parts that are not empty, with a middle dot between them.
QString dotted(QStringList parts);

} // namespace asmheat
