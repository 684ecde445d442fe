#include "core/support/text.h"

#include <QLocale>

#include <array>

namespace asmheat {

namespace {

QChar takeUnescaped(QStringView& text)
{
    static constexpr std::array entities{std::pair("&lt;"_L1, u'<'), std::pair("&gt;"_L1, u'>'),
                                         std::pair("&apos;"_L1, u'\''), std::pair("&quot;"_L1, u'"'),
                                         std::pair("&amp;"_L1, u'&')};
    for (const auto& [name, character] : entities) {
        if (text.startsWith(name)) {
            text.slice(name.size());
            return character;
        }
    }
    constexpr qsizetype escapeLength = 6;
    if (text.startsWith(u"\\u") && text.size() >= escapeLength) {
        bool isHex = false;
        const char16_t code = text.first(escapeLength).sliced(2).toUShort(&isHex, 16);
        if (isHex) {
            text.slice(escapeLength);
            return code;
        }
    }
    const QChar first = text.front();
    text.slice(1);
    return first;
}

} // namespace

QString printable(QString text)
{
    for (QChar& character : text) {
        // The two noncharacters are not allowed in XML.
        const char16_t code = character.unicode();
        const bool setsDirection = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
        if (code < 0x20 || (code >= 0x7f && code < 0xa0) || code >= 0xfffe || setsDirection)
            character = character == u'\t' ? QChar::Space : QChar::ReplacementCharacter;
    }
    return text;
}

QString toText(std::string_view bytes)
{
    const QString text = printable(QString::fromUtf8(QByteArrayView(bytes.substr(0, longestText))));
    return bytes.size() > longestText ? text + u'…' : text;
}

QString unescaped(std::string_view bytes)
{
    QString text = toText(bytes);
    if (!text.contains(u'&') && !text.contains(u'\\'))
        return text;
    QString result;
    for (QStringView rest = text; !rest.isEmpty();)
        result += takeUnescaped(rest);
    return printable(result);
}

QString hexText(std::uint64_t value)
{
    return u"0x"_s + QString::number(value, 16);
}

QString fixed(double value, int decimals)
{
    return QString::number(value, 'f', decimals);
}

QString grouped(std::int64_t value)
{
    return QLocale(QLocale::English).toString(static_cast<qlonglong>(value));
}

QString counted(std::int64_t count, QStringView noun)
{
    const QStringView plural = noun.endsWith(u"ch") || noun.endsWith(u's') ? QStringView(u"es") : QStringView(u"s");
    return u"%1 %2%3"_s.arg(grouped(count), noun, count == 1 ? QStringView() : plural);
}

QString dotted(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(u" · ");
}

QString signedFixed(double value, int decimals)
{
    const QString size = fixed(std::abs(value), decimals);
    return size.toDouble() == 0 ? size : (value < 0 ? u'−' : u'+') + size;
}

QString withoutTrailingBlanks(QString text)
{
    while (text.endsWith(u' '))
        text.chop(1);
    return text;
}

QStringList wrapped(const QString& text, int length)
{
    QStringList lines;
    for (QStringView rest : QStringView(text).tokenize(u'\n')) {
        while (rest.size() > length) {
            const qsizetype blank = rest.first(length + 1).lastIndexOf(u' ');
            const qsizetype end = blank > 0 ? blank : length - (rest[length].isLowSurrogate() ? 1 : 0);
            lines << printable(rest.first(end).toString());
            rest.slice(blank > 0 ? end + 1 : end);
        }
        lines << printable(rest.toString());
    }
    return lines;
}

QString listed(QStringList items)
{
    if (items.size() < 2)
        return items.value(0);
    const QString last = items.takeLast();
    return items.join(u", "_s) + u" and "_s + last;
}

bool containsAny(const QString& text, std::initializer_list<QLatin1StringView> parts)
{
    return std::ranges::any_of(parts, [&text](QLatin1StringView part) { return text.contains(part); });
}

QString capitalised(QString text)
{
    return text.replace(0, 1, text.left(1).toUpper());
}

} // namespace asmheat
