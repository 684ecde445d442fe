#include "core/pages/changes_page.h"

#include "core/changes/changed_code.h"
#include "core/notes/anchoring.h"
#include "core/pages/cells.h"
#include "core/pages/idiom_tables.h"
#include "core/profile/heat_scale.h"
#include "core/profile/listing.h"
#include "core/profile/source_places.h"
#include "core/rows/instruction_spans.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/caution_text.h"
#include "core/wording/change_text.h"
#include "core/wording/finding_text.h"
#include "core/wording/names.h"

#include <QFileInfo>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace asmheat {

namespace {

class ChangeTabulator
{
public:
    ChangeTabulator(const Changes& changes, const VerdictText& text)
        : m_changes(changes)
        , m_times(changes.times)
        , m_names{columnName(text.leftName), columnName(text.rightName)}
    {
        if (m_names.left == m_names.right)
            m_names = {u"Left"_s, u"Right"_s};
    }

    std::vector<Section> tables() const
    {
        std::vector<Section> sections;
        const auto add = [&sections](const QString& title, FactTable table) {
            if (!table.rows.empty())
                sections.push_back({title, std::move(table)});
        };
        const QString unit = m_times.isOfTime ? amountUnit(m_times) : u"% of the samples"_s;
        add(u"Where the difference is, in "_s + unit, timeTable());
        QStringList remarks;
        if (m_times.isOfTime)
            remarks << u"Times are estimates: each part's share of the samples × its fork's score."_s;
        if (std::ranges::any_of(m_times.parts,
                                [this](const TimeChange& part) { return mayOnlyHaveMoved(part, m_times); }))
            remarks << u"Where two methods change in opposite ways, the same work may only be counted elsewhere."_s;
        if (!remarks.isEmpty())
            sections.push_back({.content = Paragraph{remarks.join(u' '), Paragraph::Tone::Muted}});
        add(u"Findings, in "_s + unit, findingTable());
        add(u"The JIT's decisions"_s, callTable());
        add(u"Secondary results"_s, secondaryTable());
        return sections;
    }

    std::vector<Section> code() const
    {
        const auto excerpts = mostChangedCode(m_changes);
        if (!excerpts)
            return {};
        FactTable table;
        table.rows.resize(1 + std::max(excerpts->left.instructions.size(), excerpts->right.instructions.size()));
        QStringList methods;
        for (const LeftOrRight which : leftAndRight) {
            methods << nodeTitle(callTreeOf(m_changes.forks[which]).nodes[(*excerpts)[which].node]);
            addExcerpt(table, which, (*excerpts)[which]);
        }
        methods.removeDuplicates();
        dropEmptyColumns(table);
        return {{u"The code that changed most: the hottest instructions of "_s + listed(methods), std::move(table)}};
    }

private:
    static constexpr int mostRows = 5;

    static QString columnName(QString name)
    {
        constexpr int longest = 22;
        static const QRegularExpression extension(uR"(\.(log|txt)(\.\w+)?$)"_s);
        name.remove(extension);
        return name.size() > longest ? name.first(longest / 2) + u'…' + name.last(longest / 2 - 1) : name;
    }

    Cell amountCell(double amount, bool isThere) const
    {
        return isThere ? Cell{amountNumber(m_times, amount), amount} : Cell{.text = u"–"_s, .isMuted = true};
    }

    FactTable timeTable() const
    {
        FactTable table{{{u"Method"_s},
                         {u"Called at"_s},
                         {m_names.left, true},
                         {m_names.right, true},
                         {u"Change"_s, true},
                         {},
                         {u"Noise"_s}}};
        double largest = std::numeric_limits<double>::min();
        for (const TimeChange& part : m_times.parts)
            largest = std::max(largest, std::abs(part.change()));
        // Noise must not fill the width as a real change would.
        largest = std::max(largest, std::max(m_times.whole.left, m_times.whole.right) / 10);
        for (const TimeChange& part : m_times.parts) {
            const LeftOrRight which =
                part.node.right && 10 * part.amount.right >= part.amount.left ? LeftOrRight::Right : LeftOrRight::Left;
            const ForkRef& fork = m_changes.forks[which];
            const CallTree& tree = callTreeOf(fork);
            const auto node = part.node[which];
            const QString lines = node ? calledAtText(*fork.log, tree, tree.nodes[*node]) : QString();
            const bool isOldLine =
                which == LeftOrRight::Left && std::ranges::any_of(m_changes.editedSources, [&](const QString& path) {
                    return lines.startsWith(QFileInfo(path).fileName() + u':');
                });
            const QString size = amountNumber(m_times, std::abs(part.change()));
            const QString sign = part.change() < 0 ? u"−"_s : u"+"_s;
            table.rows.push_back(
                {{.text = partTitle(part),
                  .link = node ? linkToNode(fork, tree, *node, part.part != TimeChange::Part::OwnCode) : std::nullopt,
                  .toolTip = part.method.printed()},
                 {.text = lines + (isOldLine ? u" (before)"_s : QString()), .isMuted = true},
                 amountCell(part.amount.left, part.node.left || !node),
                 amountCell(part.amount.right, part.node.right || !node),
                 {.text = size.toDouble() == 0 ? size : sign + size,
                  .number = part.change(),
                  .isMuted = !part.exceedsNoise},
                 {.isMuted = !part.exceedsNoise, .change = part.change() / largest},
                 {.text = part.exceedsNoise ? QString() : u"within noise"_s, .isMuted = true}});
        }
        dropEmptyColumns(table);
        return table;
    }

    FactTable findingTable() const
    {
        FactTable table{{{u"Change"_s}, {u"Finding"_s}, {m_names.left, true}, {m_names.right, true}}};
        for (const FindingChange& change : m_changes.findings | std::views::take(mostRows)) {
            const LeftOrRight which = change.shown();
            const ForkRef& fork = m_changes.forks[which];
            const Finding& finding = *change.finding[which];
            const FindingText text = describeFinding(fork, finding);
            const bool isWorse =
                change.trend == FindingChange::Trend::Came || change.trend == FindingChange::Trend::Grew;
            const auto isThere = [&change](LeftOrRight each) {
                return change.finding[each] || (change.trend > FindingChange::Trend::Went && change.amount[each] > 0);
            };
            table.rows.push_back(
                {{.text = trendText(change.trend), .frame = isWorse ? Cell::Frame::Warning : Cell::Frame::Plain},
                 {.text = findingChangeTitle(m_changes, change),
                  .link =
                      finding.sites.empty() ? Link{Place::of(fork)} : linkToSite(fork, finding, finding.sites.front()),
                  .toolTip = text.evidence + u"\nTry: "_s + text.advice},
                 amountCell(change.amount.left, isThere(LeftOrRight::Left)),
                 amountCell(change.amount.right, isThere(LeftOrRight::Right))});
        }
        return table;
    }

    FactTable callTable() const
    {
        FactTable table{{{u"Method"_s}, {m_names.left}, {m_names.right}}};
        for (const CallChange& call : m_changes.calls | std::views::take(mostRows - 1)) {
            const LeftOrRight shown = call.node.right ? LeftOrRight::Right : LeftOrRight::Left;
            std::vector<Cell>& row = table.rows.emplace_back();
            row.push_back({.text = callTitle(m_changes, call),
                           .link = linkToNode(m_changes.forks[shown], callTreeOf(m_changes.forks[shown]),
                                              call.node[shown].value_or(0), true)});
            for (const LeftOrRight which : leftAndRight)
                row.push_back({.text = callOutcomeText(m_changes, call, which),
                               .frame = call.outcome[which] == CallDecision::Outcome::Called ? Cell::Frame::Warning
                                                                                             : Cell::Frame::Plain});
        }
        return table;
    }

    FactTable secondaryTable() const
    {
        FactTable table{{{u"Result"_s}, {m_names.left, true}, {m_names.right, true}}};
        for (const SecondaryChange& change : m_changes.secondary | std::views::take(mostRows)) {
            std::vector<Cell>& row = table.rows.emplace_back();
            row.push_back({(change.left ? change.left : change.right)->name});
            for (const SecondaryResult* result : {change.left, change.right}) {
                if (result)
                    row.push_back(
                        {(result->score.value ? scoreNumber(*result->score.value) : toText(result->score.text)) + u' ' +
                         result->unit});
                else
                    row.push_back({.text = u"–"_s, .isMuted = true});
            }
        }
        return table;
    }

    void addExcerpt(FactTable& table, LeftOrRight which, const Excerpt& excerpt) const
    {
        constexpr int longestInstruction = 44;
        const ForkRef& fork = m_changes.forks[which];
        const auto& [method, hottest, instructions] = excerpt;
        const Listing listing(fork, hottest.code());
        const CallTree& tree = callTreeOf(fork);
        const auto line = profileOf(fork).attribution.usersLineOf(hottest);
        table.columns.insert(table.columns.end(), {{u"Blamed for"_s, true}, {m_names[which]}, {u"What"_s}});

        Link link = linkToInstructions(fork, hottest, instructions);
        link.source = line && line->line ? line : std::nullopt;
        table.rows.front().insert(table.rows.front().end(),
                                  {{},
                                   {.text = line ? lineText(*fork.log, *line) : nodeTitle(tree.nodes[method]),
                                    .link = link,
                                    .code = line ? excerptOf(fork, *line) : QString()},
                                   {}});
        for (const auto [row, instruction] : std::views::zip(table.rows | std::views::drop(1), instructions)) {
            const RowCell tag = tagOf(listing, instruction.index);
            const CallTree::Node& node = tree.nodes[tree.nodeAt(instruction).value_or(0)];
            const QString callee = node.method.isOfPlatform() ? nodeTitle(node) : QString();
            const QString text = textOf(codeSpans(listing, instruction.index)).simplified();
            row.push_back(
                percentCell(instruction.heat() > 0 ? HeatScale(fork).percent(instruction.heat()) : std::nullopt));
            row.push_back(
                {.code = text.size() > longestInstruction ? text.first(longestInstruction - 1) + u'…' : text});
            row.push_back({.text = tag.text().isEmpty() ? callee : tag.tagText(), .isMuted = true});
        }
        for (std::vector<Cell>& row : table.rows)
            row.resize(table.columns.size());
    }

    const Changes& m_changes;
    const TimeChanges& m_times;
    Sides<QString> m_names;
};

} // namespace

ChangesPage::ChangesPage(const Comparison& comparison)
    : verdict(verdictOf(comparison))
    , text(describeVerdict(comparison, verdict))
    , changes(changesOf(comparison, verdict))
{
    const ChangeTabulator tabulator(changes, text);
    QStringList cautions;
    for (const LeftOrRight which : std::span(leftAndRight).first(changes.forks.left == changes.forks.right ? 0 : 2)) {
        QStringList titles;
        for (const Caution& caution : cautionsOf(changes.forks[which])) {
            if (!std::holds_alternative<ForksDiffer>(caution) && !std::holds_alternative<LittleCode>(caution))
                titles << describeCaution(changes.forks[which], caution).title;
        }
        if (!titles.isEmpty())
            cautions << u"%1: %2"_s.arg(which == LeftOrRight::Left ? text.leftName : text.rightName, titles.join(u' '));
    }
    QStringList setup = text.setup;
    for (const QString& path : std::as_const(changes.editedSources))
        setup << printable(QFileInfo(path).fileName()) + u" was edited"_s;
    if (!cautions.isEmpty())
        circumstances.push_back({.content = Paragraph{cautions.join(u'\n'), Paragraph::Tone::Callout}});
    if (!setup.isEmpty())
        circumstances.push_back({.content = Paragraph{dotted(setup), Paragraph::Tone::Muted}});
    tables = tabulator.tables();
    code = tabulator.code();
}

QString ChangesPage::lead() const
{
    return describeReasons(changes, text.code);
}

Section instructionCounts(const Comparison& comparison, const VerdictText& text)
{
    const QString coverage =
        coverageText(comparison.left).isEmpty() || coverageText(comparison.right).isEmpty()
            ? QString()
            : u"Left: %1 · Right: %2"_s.arg(coverageText(comparison.left), coverageText(comparison.right));
    QStringList lines{text.code, text.loop, text.mnemonics, coverage};
    lines.removeAll(QString());
    std::vector<Section> sections{{.content = Paragraph{lines.join(u'\n')}}};
    if (FactTable idioms = idiomTable(comparison.left, comparison.right); idioms.rows.size() > 1)
        sections.push_back({u"Heat by JVM idiom"_s, std::move(idioms)});
    return {u"Counts of instructions, and JVM idioms"_s, SectionGroup{std::move(sections)}};
}

std::optional<NoteAnchor> anchorOfRun(const ForkRef& fork)
{
    const std::vector<CodePtr> codes = codeOf(fork);
    return codes.empty() ? std::nullopt : std::optional(anchorAt(fork, *codes.front(), {0, 1}));
}

std::vector<Section> noteSections(const Sides<ForkRef>& forks, const NotesByLog& notes)
{
    std::vector<Section> sections;
    const auto [leftName, rightName] = sideNames(forks.left, forks.right);
    for (const LeftOrRight which : std::span(leftAndRight).first(forks.left == forks.right ? 1 : 2)) {
        const ForkRef& fork = forks[which];
        const Notes& own = notesOf(notes, fork.log);
        for (const auto [note, place] : std::views::zip(own, placesOf(own, fork.log))) {
            const CodePtr code =
                place && place->forkRef() == fork && place->region ? codeOfRegion(fork, *place->region) : nullptr;
            if (!code)
                continue;
            const InstructionRef instruction{&profiledCodeOf(fork, *code),
                                             code->compilation.indexOf(note.anchor.first.address).value_or(0)};
            const auto line = profileOf(fork).attribution.usersLineOf(instruction);
            QString where = u", "_s + (line ? lineText(*fork.log, *line) : regionTitle(code->compilation.origin));
            if (note.anchor == anchorOfRun(fork))
                where.clear();
            sections.push_back({sections.empty() ? u"Notes"_s : QString(),
                                Paragraph{u"%1%2: %3"_s.arg(which == LeftOrRight::Left ? leftName : rightName, where,
                                                            wrapped(note.text, longestNote).join(u'\n')),
                                          Paragraph::Tone::Callout}});
        }
    }
    return sections;
}

} // namespace asmheat
