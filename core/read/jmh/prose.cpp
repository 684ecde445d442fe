#include "core/read/jmh/prose.h"

#include "core/read/jmh/lines.h"
#include "core/read/jmh/run_lines.h"
#include "core/support/scan.h"
#include "core/support/text.h"

#include <QRegularExpression>

namespace asmheat {

namespace {

using namespace std::string_view_literals;

/// How the sentences of JMH and HotSpot begin, where a pasted text can follow them.
constexpr std::array sentencesOfTools{"WARNING"sv,
                                      "ERROR:"sv,
                                      "NOTE: Current JVM"sv,
                                      "Do not assume the numbers"sv,
                                      "modes can be very"sv,
                                      "Benchmark result is saved"sv,
                                      "Event counts are"sv,
                                      "Unaltered event"sv,
                                      "Column "sv,
                                      "Perf output"sv,
                                      "Perf binary"sv,
                                      "Perf-annotated"sv,
                                      "Unable to save"sv,
                                      "Profilers consume"sv,
                                      "OpenJDK 64-Bit"sv,
                                      "Java HotSpot(TM)"sv,
                                      "Loaded disassembler"sv,
                                      "Could not load hsdis"sv,
                                      "Picked up "sv,
                                      "Code:"sv,
                                      "Decoding "sv,
                                      "Compiled method"sv,
                                      "ImmutableOopMap"sv,
                                      "OopMap"sv,
                                      "Dependencies:"sv,
                                      "Oops:"sv,
                                      "Metadata:"sv,
                                      "Recorded "sv,
                                      "pc-bytecode"sv,
                                      "relocations:"sv,
                                      "scopes:"sv,
                                      "Caused by: "sv};

/// `## After` or `<h2>After</h2>`, but neither `# Fork: 1 of 2` nor `# parm0: rsi`.
std::optional<std::string_view> markdownHeading(std::string_view line)
{
    if (std::string_view rest = line; take(rest, "<h") && takeInteger(rest) && take(rest, ">"))
        return before(rest, "</h");
    const std::string_view marks = takeWhile(line, [](char c) { return c == '#'; });
    if (marks.empty() || !take(line, " ") || (marks.size() == 1 && line.contains(": ")))
        return std::nullopt;
    return line;
}

bool beginsWithWord(std::string_view text)
{
    constexpr char arrowsAndSigns = '\xe2';
    takeWhile(text, [](char c) { return c == '*' || c == '_' || c == '`' || c == '('; });
    text = trimmedLeft(text);
    if (std::string_view item = text; take(item, "- ") || (takeInteger(item) && (take(item, ". ") || take(item, ") "))))
        text = item;
    return !text.empty() && (isLetter(text.front()) || (!isAscii(text.front()) && text.front() != arrowsAndSigns));
}

/// `skipped 20 lines`, which parts nothing.
bool marksElision(std::string_view text)
{
    static constexpr std::array words{"..."sv, "snip)"sv, "snipped"sv, "skipped"sv, "omitted"sv};
    return text == "snip" || std::ranges::any_of(words, [text](std::string_view word) { return text.contains(word); });
}

/// What may stand between a heading and its run: the command, and what the JVM says as it starts.
bool isLeadIn(std::string_view line)
{
    static constexpr std::array starts{"$ "sv,          "java "sv,      "WARNING"sv,        "# WARNING"sv,
                                       "# Detecting"sv, "Picked up "sv, "OpenJDK 64-Bit"sv, "Java HotSpot(TM)"sv,
                                       "====="sv,       "-----"sv};
    return isFence(line) || startsWithOneOf(line, starts) || line.contains("$ java ") || line.contains("# java ") ||
           line.find_first_not_of(".-=/*") == std::string_view::npos;
}

std::string_view takeLastLine(std::string_view& text)
{
    text.remove_suffix(text.ends_with('\n') ? 1 : 0);
    const std::string_view line = text.substr(text.rfind('\n') + 1);
    text.remove_suffix(line.size());
    return line;
}

QString asTitle(QString text)
{
    constexpr qsizetype longest = 60;
    static const QRegularExpression markup(uR"(\*\*|`|^[-*_ ]+|[*_#:. ]+$)"_s);
    text = text.remove(markup).simplified();
    return text.size() > longest
               ? text.first(text[longest - 1].isLowSurrogate() ? longest - 2 : longest - 1).trimmed() + u'…'
               : text;
}

} // namespace

bool isProse(std::string_view line)
{
    // JMH indents all that it copies from HotSpot by a heat cell at least.
    constexpr std::size_t narrowestCell = 8;
    const std::string_view whole = trimmedLeft(line);
    if (whole.empty() || line.starts_with('\t') || line.size() - whole.size() >= narrowestCell)
        return false;
    const std::string_view text = trimmedRight(markdownHeading(whole).value_or(whole));
    if (!beginsWithWord(text) || isFence(whole) || (whole.starts_with('#') && !line.starts_with('#')) ||
        isRunLine(whole) || startsWithOneOf(text, sentencesOfTools) || text.contains("0x0") ||
        (text.starts_with("at ") && text.ends_with(')')))
        return false;
    if (text.ends_with(':') || whole.starts_with("##"))
        return true;
    const auto isOfCode = [](char c) { return c == '{' || c == '<' || c == '[' || c == ';' || c == '\t'; };
    const bool holdsCode = std::ranges::any_of(text, isOfCode) ||
                           (text.contains('=') && !before(text, " = ").contains(", ")) || text.contains(") = ") ||
                           text.contains("::") || text.contains(" %") || text.contains("  ");
    return (text.ends_with('.') || !holdsCode) && !marksElision(text) && !text.ends_with("---") &&
           !parseScoreLine(text) && !parseScoreTableHeader(text);
}

bool isFence(std::string_view line)
{
    static constexpr std::array fences{"```"sv,    "~~~"sv,      "{code"sv,  "{noformat"sv, "#+begin_"sv,
                                       "#+end_"sv, "#+BEGIN_"sv, "#+END_"sv, "<pre>"sv,     "</pre>"sv};
    return startsWithOneOf(trimmedLeft(line), fences);
}

QString headingAtEndOf(std::string_view text)
{
    constexpr std::size_t reach = 4096;
    constexpr qsizetype longestLabel = 40;
    text.remove_prefix(text.size() - std::min(text.size(), reach));
    std::string_view line;
    do
        line = takeLastLine(text);
    while (!text.empty() && isLeadIn(trimmed(line)));

    QString paragraph;
    for (; isProse(line) && !markdownHeading(line); line = takeLastLine(text))
        paragraph.prepend(toText(trimmed(line)) + u' ');
    static const QRegularExpression endOfSentence(uR"((?<=[.!?]) (?=\p{Lu}))"_s);
    const QString sentence = paragraph.trimmed().section(endOfSentence, -1);
    if (sentence.contains(u':') && sentence.size() <= longestLabel)
        return asTitle(sentence);

    while (!text.empty() && !markdownHeading(line) && (isProse(line) || trimmed(line).empty()))
        line = takeLastLine(text);
    const auto heading = isProse(line) ? markdownHeading(line) : std::nullopt;
    return asTitle(heading ? toText(trimmed(*heading)) : sentence);
}

} // namespace asmheat
