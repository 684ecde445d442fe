// Walks over the words of a collapsed line, knowing which part of a log it is in, and breaks before each word that
// can only begin a line there.

#include "core/read/text/collapsed.h"

#include "core/model/heat.h"
#include "core/support/scan.h"

#include <array>

namespace asmheat {

namespace {

using namespace std::string_view_literals;

constexpr std::array runPhrases{"# "sv,
                                "Iteration "sv,
                                R"(Result ")"sv,
                                "Result: "sv,
                                "Secondary result "sv,
                                "PrintAssembly pro"sv,
                                "Perf output "sv,
                                "Perf-annotated "sv,
                                "Column "sv,
                                "Hottest code"sv,
                                "Event counts "sv,
                                "Unaltered event"sv,
                                "WARNING: "sv,
                                "ERROR: "sv,
                                "Statistics: "sv,
                                "Confidence int"sv,
                                "(min, "sv,
                                "CI ("sv,
                                "REMEMBER: "sv,
                                "NOTE: "sv,
                                "Benchmark "sv,
                                "mean = "sv,
                                "N = "sv,
                                "Histogram, "sv,
                                "Percentiles, "sv,
                                "<forked VM"sv,
                                "PrintAssembly ski"sv};
/// After these, a phrase is the middle of a line: `# Warmup Iteration`, `# Benchmark mode`.
constexpr std::array runJoiners{"#"sv, "Warmup"sv, "Statistics:"sv, "***"sv};
constexpr std::array runEnders{"events)"sv, "Units"sv, "---"sv};
constexpr std::array runResumers{"# JMH "sv, "# VM "sv, "# Run "sv, "# Warmup "sv, "# Fork: "sv, "Iteration "sv};
constexpr std::array listingPhrases{
    ";;"sv,        "# {method}"sv,   "# this:"sv,         "# parm"sv,   "[Verified "sv,   "[Entry Point"sv,
    "[Constant"sv, "[Exception H"sv, "[Stub Code"sv,      "[Deopt "sv,  "[Disassembly"sv, "[/"sv,
    "[MachCode"sv, "[Loaded "sv,     "Decoding "sv,       "Code: "sv,   "<no assembly"sv, "<region is"sv,
    "--------"sv,  "========"sv,     "Compiled method"sv, "<nmethod"sv, "</"sv,           "# [sp+"sv};
/// A number after one of these is part of a table's label, not a raw count.
constexpr std::array numberedWords{"level"sv, "version"sv, "id"sv, "<...other"sv};

bool isAddressWord(std::string_view word)
{
    return word.ends_with(':') && takeHex(word) && word == ":";
}

bool isGutterWord(std::string_view word)
{
    constexpr std::string_view boxesAndArrows = "\xe2";
    return word.starts_with(boxesAndArrows) || (!word.empty() && word.find_first_not_of('?') == std::string_view::npos);
}

class Restorer
{
public:
    explicit Restorer(std::span<char> line)
        : m_line(line)
        , m_rest(line.data(), line.size())
    {
    }

    void run()
    {
        while (!(m_rest = trimmedLeft(m_rest)).empty()) {
            const std::string_view ahead = m_rest;
            const std::string_view word = m_rest.substr(0, m_rest.find(' '));
            m_rest.remove_prefix(word.size());
            if (beginsLine(word, ahead) || std::exchange(m_lineEnded, false)) {
                if (const auto offset = word.data() - m_line.data(); offset > 0)
                    m_line[offset - 1] = '\n';
                m_lineEnded = false;
                m_cellsInLine = 0;
            }
            noteWhatEnds(word);
            m_previous = word;
        }
    }

private:
    enum class Part : std::uint8_t { Run, Banner, Listing, Table, Total };
    /// How far the current line of a listing has come.
    enum class Field : std::uint8_t { Margin, Code, Comment };

    bool beginsLine(std::string_view word, std::string_view ahead)
    {
        if (word.starts_with("....")) {
            m_part = word.starts_with("....[") ? Part::Banner : Part::Total;
            m_afterBanner = ahead.starts_with("....[Hottest Region ") ? Part::Listing : Part::Table;
            return true;
        }
        switch (m_part) {
        case Part::Banner: return false;
        case Part::Run: return beginsRunLine(word, ahead);
        case Part::Listing: return beginsListingLine(word, ahead);
        case Part::Table: return isCell(word) && (m_cellsInLine == 0 || m_cellsInLine == events());
        case Part::Total: return beginsLineAfterTotal(word, ahead);
        }
        return false;
    }

    bool beginsRunLine(std::string_view word, std::string_view ahead)
    {
        if (ahead.starts_with("# {method}") || ahead.starts_with("Compiled method (") || leadsToAddress(ahead)) {
            m_part = Part::Listing;
            m_field = Field::Comment;
            return beginsListingLine(word, ahead);
        }
        if (ahead.starts_with("Perf output processed")) {
            m_events = 0;
            m_counts = Counts::Percent;
        }
        m_events += word == "Column" ? 1 : 0;
        if (ahead.starts_with("Unaltered event"))
            m_counts = Counts::Raw;
        if (ahead.starts_with("Event counts are normalized"))
            m_counts = Counts::Normalised;
        return startsWithOneOf(ahead, runPhrases) && !isOneOf(m_previous, runJoiners);
    }

    bool beginsListingLine(std::string_view word, std::string_view ahead)
    {
        if (startsWithOneOf(ahead, runResumers)) {
            m_part = Part::Run;
            return true;
        }
        const Field from = m_field;
        if (isGutterWord(word) || (isCell(word) && leadsToAddress(ahead))) {
            m_field = Field::Margin;
        } else if (isAddressWord(word) && m_previous != "method") { // `Decoding compiled method 0x…:` is none.
            m_field = Field::Code;
        } else if ((word != ";" && startsWithOneOf(ahead, listingPhrases)) ||
                   (from == Field::Code && isDigits(word) && beginsCompilerLogLine(ahead)) ||
                   (word.starts_with("StubRoutines::") && m_rest.starts_with(" [0x"))) {
            m_field = Field::Comment;
        } else if (word.starts_with(';')) {
            m_field = Field::Comment;
            return from == Field::Comment || m_isRegionHeader;
        } else {
            if (from == Field::Margin || (from == Field::Code && word.contains(';')))
                m_field = Field::Comment;
            return false;
        }
        m_isRegionHeader = false;
        return from != Field::Margin;
    }

    bool beginsLineAfterTotal(std::string_view word, std::string_view ahead)
    {
        if (isCell(word) || word.starts_with("<total") || m_previous == "<total" || m_previous == "for" ||
            m_previous == "region")
            return false;
        m_part = Part::Run;
        beginsRunLine(word, ahead);
        return true;
    }

    void noteWhatEnds(std::string_view word)
    {
        if (m_part == Part::Table)
            m_cellsInLine = isCell(word) ? m_cellsInLine + 1 : 0;
        if (word.ends_with("..") && (m_part == Part::Banner || m_part == Part::Total)) {
            m_lineEnded = true;
            if (m_part == Part::Banner) {
                m_part = m_afterBanner;
                m_field = Field::Code;
                m_isRegionHeader = true;
            }
        } else if (m_part == Part::Run) {
            const bool isUnit = word.ends_with("/op") || word.starts_with("ops/");
            m_lineEnded = (isUnit && !m_rest.starts_with(" [")) || isOneOf(word, runEnders) || word.ends_with("\":");
        } else if (word.starts_with(';')) {
            m_isRegionHeader = false;
        }
    }

    bool isCell(std::string_view word) const
    {
        if (word.empty() || !isDigit(word.front()) || (m_counts == Counts::Percent && word.back() != '%') ||
            !takeDecimal(word))
            return false;
        if (m_counts == Counts::Percent)
            return word == "%";
        return word.empty() && !m_previous.ends_with(',') && !isOneOf(m_previous, numberedWords);
    }

    bool leadsToAddress(std::string_view ahead) const
    {
        std::string_view word = takeWord(ahead);
        for (int cells = 0; cells < mostCells() && isCell(word); ++cells)
            word = takeWord(ahead);
        return isAddressWord(word) || (isGutterWord(word) && m_part == Part::Listing);
    }

    /// `-XX:+PrintCompilation` lines begin with a time stamp and a compile id.
    static bool beginsCompilerLogLine(std::string_view ahead)
    {
        const std::string_view time = takeWord(ahead);
        return isDigits(time) && isDigits(takeWord(ahead)) && ahead.substr(0, 120).contains("::") &&
               !before(ahead.substr(0, 120), "::").contains("0x");
    }

    /// JMH recorded two events by default for most of the years in which logs went onto web pages.
    int events() const { return m_events > 0 ? m_events : 2; }
    int mostCells() const { return m_events > 0 ? m_events : 8; }

    std::span<char> m_line;
    std::string_view m_rest;
    std::string_view m_previous;
    Part m_part = Part::Run;
    Part m_afterBanner = Part::Table;
    Field m_field = Field::Code;
    Counts m_counts = Counts::Percent;
    int m_events = 0;
    int m_cellsInLine = 0;
    bool m_lineEnded = false;
    bool m_isRegionHeader = false;
};

/// No line of a real log holds two instructions, a header after something else, or words after a banner.
bool isCollapsed(std::string_view line)
{
    int addresses = 0;
    for (std::string_view rest = line; !rest.empty() && addresses < 2;)
        addresses += isAddressWord(takeWord(rest)) ? 1 : 0;
    return addresses == 2 || line.contains(" # Benchmark: ") || after(line, "]....").contains(' ');
}

/// Among ordinary lines only the long ones are worth a look.
std::vector<std::string_view> longLinesIn(std::string_view text)
{
    constexpr std::size_t longLine = 1000;
    // A long line spans at least one whole chunk, so only chunks without a line break need a closer look.
    constexpr std::size_t stretch = longLine / 2;
    std::vector<std::string_view> lines;
    for (std::size_t at = 0; at < text.size(); at += stretch) {
        if (text.substr(at, stretch).contains('\n'))
            continue;
        const std::size_t start = text.rfind('\n', at) + 1;
        const std::string_view line = before(text.substr(start), "\n");
        if (line.size() > longLine)
            lines.push_back(line);
        at = start + line.size();
    }
    return lines;
}

} // namespace

bool restoreLineBreaks(QByteArray& text)
{
    const std::span<char> bytes(text.data(), text.size());
    bool restored = false;
    const auto restore = [&](std::string_view line) {
        line = trimmedRight(line);
        if (isCollapsed(line)) {
            Restorer(bytes.subspan(line.data() - bytes.data(), line.size())).run();
            restored = true;
        }
    };
    if (const QByteArrayView all = QByteArrayView(text).trimmed(); !all.contains('\n'))
        restore(all);
    else
        std::ranges::for_each(longLinesIn(all), restore);
    return restored;
}

} // namespace asmheat
