#include "core/pages/cells.h"
#include "core/pages/changes_page.h"
#include "core/profile/line_heat.h"
#include "core/support/text.h"
#include "core/wording/change_text.h"

#include <QRegularExpression>

namespace asmheat {
namespace {

using TableRows = std::vector<std::vector<Cell>>;

/// Rows of lines that follow each other.
struct Passage
{
    TableRows rows;
    /// Of the heaviest hunk in it. Absent for lines that only changed their time.
    std::optional<double> weight;
};

/// The rows of one file.
class EditTabulator
{
public:
    EditTabulator(const Changes& changes, int number)
        : m_changes(changes)
        , m_edit(changes.edits[number])
    {
        for (const LeftOrRight which : leftAndRight) {
            const Attribution& attribution = profileOf(changes.forks[which]).attribution;
            for (auto& file : linesOf(attribution, [this](const StackEntry& entry) {
                                  return entry.isUsers && m_edit.holds(entry.method);
                              }) | std::views::values)
                m_heat[which].merge(file);
            for (const AttributedSample& sample : attribution.samples) {
                if (const auto& line = changes.editOfStack[which][sample.stack]; line && line->edit == number) {
                    m_amountOfHunk[line->hunk][which] += changes.amountOf(which, sample.weight);
                    m_withoutLine[line->hunk][which] += line->line ? 0 : changes.amountOf(which, sample.weight);
                } else if (const auto java = attribution.usersLineIn(sample.stack);
                           !line && java && m_edit.holds(java->method)) {
                    m_besideEdit[which][java->line.value_or(0) - 1] += changes.amountOf(which, sample.weight);
                }
            }
        }
    }

    /// Returns how many hunks it left out.
    int addTo(FactTable& table, int mostRows)
    {
        constexpr int rowsOfFirstScreen = 14;
        constexpr int longestLine = 110;
        static const QRegularExpression word(uR"(\w)"_s);
        static const QRegularExpression noImport(uR"(^\s*+(?!import\s|$))"_s);
        auto hunks = indicesByLargest(m_edit.hunks, [this](int hunk) { return weightOf(hunk); });
        // A method that has moved leaves its closing brace for another's.
        std::erase_if(hunks, [this](int hunk) { return m_edit.isCosmetic && !hasLine(hunk, word); });
        if (const auto hasCode = [this](int hunk) { return hasLine(hunk, noImport); };
            std::ranges::any_of(hunks, hasCode))
            std::erase_if(hunks, std::not_fn(hasCode));
        int chosen = 0;
        for (int rows = 0; chosen < countOf(hunks) && rows < mostRows; ++chosen) {
            const SourceEdit::Hunk& hunk = m_edit.hunks[hunks[chosen]];
            rows += std::min(hunk.left.size(), mostLinesOfHunk) + std::min(hunk.right.size(), mostLinesOfHunk) + 1;
        }
        std::vector<Passage> passages = passagesOf(std::span(hunks).first(chosen));
        if (sumOf(passages, [](const Passage& passage) { return countOf(passage.rows) + 1; }) > rowsOfFirstScreen)
            std::ranges::stable_sort(passages, std::greater(), &Passage::weight);
        TableRows rows;
        for (Passage& passage : passages) {
            if (!rows.empty())
                rows.push_back(gapRow({}));
            appendTo(rows, std::move(passage.rows));
        }
        dropCommonIndent(rows, countOf(table.columns) - 1, longestLine);
        const QString state = hunks.empty() ? u": lines moved, or blanks changed"_s : stateOfFile();
        const Cell heading{.text = printable(m_edit.path.section(u'/', -1)) + state, .toolTip = printable(m_edit.path)};
        table.rows.push_back({{}, {}, {}, {}, heading});
        appendTo(table.rows, std::move(rows));
        return countOf(hunks) - chosen;
    }

private:
    static constexpr int mostLinesOfHunk = 12;
    static constexpr int mostLinesOfLightHunk = 5;

    QString stateOfFile() const
    {
        if (m_edit.isMissingOn(LeftOrRight::Left))
            return u": new"_s;
        return m_edit.isMissingOn(LeftOrRight::Right) ? u": deleted"_s : QString();
    }

    double weightOf(int hunk) { return m_amountOfHunk[hunk].larger(); }

    /// An edit in one place can change the time of another. A line that only calls edited code says nothing new.
    bool hasOtherTime(int line)
    {
        constexpr double leastShareOfDifference = 0.05;
        const Sides<double> own{m_besideEdit.left[m_edit.partners.right[line].value_or(0)], m_besideEdit.right[line]};
        return hasChanged(own) && std::abs(own.change()) >= leastShareOfDifference * std::abs(m_changes.times.change());
    }

    /// Where the scores agree, some of a line's time may well have gone to its neighbour.
    bool hasChanged(Sides<double> amount) const
    {
        if (m_changes.isSameProgram || !m_changes.slower)
            return !m_changes.isOnlyNoise() && m_changes.hasOtherShare(amount);
        return m_changes.times.exceedsNoise(amount);
    }

    /// In the file's order.
    std::vector<Passage> passagesOf(std::span<const int> hunks)
    {
        std::map<int, std::vector<int>> hunksByLine;
        std::set<int> context;
        for (const int hunk : hunks) {
            const IndexRange lines = m_edit.hunks[hunk].right;
            hunksByLine[lines.begin].push_back(hunk);
            context.insert({lines.begin - 1, lines.end});
        }
        std::vector<Passage> passages;
        int next = -1;
        const auto passageAt = [&](int line) -> Passage& {
            return line > next ? passages.emplace_back() : passages.back();
        };
        for (const int line : std::views::iota(0, countOf(m_edit.lines.right) + 1)) {
            for (const int hunk : hunksByLine.contains(line) ? hunksByLine[line] : std::vector<int>()) {
                Passage& passage = passageAt(line);
                passage.weight = std::max(passage.weight.value_or(0), weightOf(hunk));
                // A new method must not push the line that calls it off the screen.
                addHunk(passage.rows, hunk,
                        10 * weightOf(hunk) < weightOf(hunks.front()) ? mostLinesOfLightHunk : mostLinesOfHunk);
                next = m_edit.hunks[hunk].right.end;
            }
            if (line < countOf(m_edit.lines.right) && m_edit.partners.right[line] && line >= next &&
                !m_edit.lines.right[line].trimmed().isEmpty() && (context.contains(line) || hasOtherTime(line))) {
                passageAt(line).rows.push_back(keptRow(line));
                next = line + 1;
            }
        }
        return passages;
    }

    bool hasLine(int hunk, const QRegularExpression& pattern) const
    {
        return std::ranges::any_of(leftAndRight, [&](LeftOrRight which) {
            return std::ranges::any_of(m_edit.hunks[hunk][which].indices(), [&](int line) {
                return !m_edit.partners[which][line] && m_edit.lines[which][line].contains(pattern);
            });
        });
    }

    double amountAt(LeftOrRight which, int line) const
    {
        const auto found = m_heat[which].find(line + 1);
        return found == m_heat[which].end() ? 0 : m_changes.amountOf(which, found->second.heat);
    }

    Cell amountCell(double amount) const
    {
        const QString text = amountNumber(m_changes.times, amount);
        return text.toDouble() == 0 ? Cell() : Cell{text};
    }

    Cell changeCell(Sides<double> amount) const
    {
        if (amountCell(amount.left).text.isEmpty() && amountCell(amount.right).text.isEmpty())
            return {};
        if (!hasChanged(amount))
            return mutedCell(m_changes.slower ? u"noise"_s : QString());
        return {.text = changeNumber(m_changes.times, amount.change()), .isSlower = amount.change() > 0};
    }

    std::vector<Cell> rowOf(LeftOrRight which, int line, const QString& label) const
    {
        const ForkRef& fork = m_changes.forks[which];
        std::optional<Link> link;
        if (const auto hot = m_heat[which].find(line + 1); hot != m_heat[which].end())
            link = linkToLine(fork, profileOf(fork).attribution, {hot->second.method, line + 1});
        const Cell source{.link = link, .code = withoutTrailingBlanks(m_edit.lines[which][line])};
        return {{}, {}, {}, {.text = label, .link = link, .isMuted = !link}, source};
    }

    std::vector<Cell> keptRow(int line) const
    {
        std::vector<Cell> row = rowOf(LeftOrRight::Right, line, QString::number(line + 1));
        const Sides<double> amount{amountAt(LeftOrRight::Left, m_edit.partners.right[line].value_or(0)),
                                   amountAt(LeftOrRight::Right, line)};
        std::tie(row[0], row[1], row[2]) =
            std::tuple(amountCell(amount.left), amountCell(amount.right), changeCell(amount));
        return row;
    }

    static std::vector<Cell> gapRow(const QString& text, Cell::Edit edit = Cell::Edit::None)
    {
        return {{.edit = edit}, {}, {}, mutedCell(u"⋯"_s), mutedCell(text)};
    }

    /// Returns the row of the hottest.
    std::optional<int> addEditedLines(TableRows& rows, LeftOrRight which, IndexRange all, int mostLines) const
    {
        const bool isAdded = which == LeftOrRight::Right;
        const Cell::Edit edit = isAdded ? Cell::Edit::Added : Cell::Edit::Removed;
        const auto amountOfLine = [&](int line) { return amountAt(which, line); };
        auto lines = filtered(all.indices(), [&](int line) { return !m_edit.partners[which][line]; });
        if (lines.empty())
            return std::nullopt;
        const int hottest = std::ranges::max(lines, {}, amountOfLine);
        // The first says what the others are part of.
        const int leftOut = countOf(lines) > mostLines + 1 ? countOf(lines) - mostLines : 0;
        std::ranges::stable_sort(lines | std::views::drop(1), std::greater(), amountOfLine);
        lines.resize(countOf(lines) - leftOut);
        std::ranges::sort(lines);
        std::optional<int> heaviest;
        for (const int line : lines) {
            if (isAdded && line > lines.front() && m_edit.partners.right[line - 1])
                rows.push_back(gapRow(u"moved lines"_s));
            heaviest = line == hottest ? countOf(rows) : heaviest;
            std::vector<Cell>& row = rows.emplace_back(rowOf(which, line, isAdded ? u"+ %1"_s.arg(line + 1) : u"−"_s));
            row[isAdded ? 1 : 0] = amountCell(amountOfLine(line));
            row[0].edit = edit;
        }
        if (leftOut > 0)
            rows.push_back(gapRow(counted(leftOut, u"more line"), edit));
        return heaviest;
    }

    void addHunk(TableRows& rows, int hunk, int mostLines)
    {
        const auto removed = addEditedLines(rows, LeftOrRight::Left, m_edit.hunks[hunk].left, mostLines);
        const auto added = addEditedLines(rows, LeftOrRight::Right, m_edit.hunks[hunk].right, mostLines);
        const QString remark = u"in these lines, but not known in which"_s;
        if (const Sides<double> amount = m_withoutLine[hunk]; amount.larger() > weightOf(hunk) / 10)
            rows.push_back({amountCell(amount.left), amountCell(amount.right), {}, {}, mutedCell(remark)});
        if (const auto heaviest = added ? added : removed)
            rows[*heaviest][2] = changeCell(m_amountOfHunk[hunk]);
    }

    const Changes& m_changes;
    const SourceEdit& m_edit;
    Sides<SourceLines> m_heat;
    std::map<int, Sides<double>> m_amountOfHunk;
    std::map<int, Sides<double>> m_withoutLine;
    /// By line: what it takes itself, and in libraries, where no edited line leads to it.
    Sides<std::map<int, double>> m_besideEdit;
};

/// The time that the reasons have in each file or, without any, the time of its edited lines.
std::vector<double> weightsOfFiles(const Changes& changes)
{
    std::vector<double> weights(changes.edits.size());
    for (const LeftOrRight which : leftAndRight) {
        const Attribution& attribution = profileOf(changes.forks[which]).attribution;
        const auto add = [&](const AttributedSample& sample) {
            const auto& edited = changes.editOfStack[which][sample.stack];
            const auto line = changes.reasons.empty() ? std::nullopt : attribution.usersLineIn(sample.stack);
            const auto holdsIt = [&line](const SourceEdit& edit) { return line && edit.holds(line->method); };
            if (const auto file = edited ? edited->edit : indexWhere(changes.edits, holdsIt))
                weights[*file] += changes.amountOf(which, sample.weight);
        };
        for (const Reason& reason : changes.reasons) {
            for (const int index : reason.samples[which])
                add(attribution.samples[index]);
        }
        if (changes.reasons.empty())
            std::ranges::for_each(attribution.samples, add);
    }
    return weights;
}

} // namespace

std::vector<Section> editSections(const Changes& changes)
{
    constexpr int mostRows = 40;
    QString remark = otherFilesText(changes);
    if (changes.edits.empty())
        return remark.isEmpty() ? std::vector<Section>() : std::vector<Section>{{u"Your edit"_s, Paragraph{remark}}};

    const std::vector<double> weights = weightsOfFiles(changes);
    FactTable table{
        .columns = {{u"Before"_s, true}, {u"After"_s, true}, {u"Change"_s, true}, {u"Line"_s, true}, {u"Source"_s}},
        .isListing = true};
    int leftOut = 0;
    for (const int edit : indicesByLargest(weights, [&weights](int each) { return weights[each]; }))
        leftOut += countOf(table.rows) < mostRows
                       ? EditTabulator(changes, edit).addTo(table, mostRows - countOf(table.rows))
                       : countOf(changes.edits[edit].hunks);
    std::vector<Section> sections{{u"Your edit, with times in "_s + amountUnit(changes.times), std::move(table)}};
    if (leftOut > 0)
        remark.prepend(u"%1 with less time, or none, %2 not shown. "_s.arg(counted(leftOut, u"more edit"),
                                                                           leftOut == 1 ? u"is"_s : u"are"_s));
    const bool isPlain = changes.isEdited() && leftOut == 0;
    addParagraph(sections, {remark.trimmed()}, isPlain ? Paragraph::Tone::Plain : Paragraph::Tone::Muted);
    return sections;
}

} // namespace asmheat
