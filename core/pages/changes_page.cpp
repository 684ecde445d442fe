#include "core/pages/changes_page.h"

#include "core/changes/changes.h"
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
#include "core/wording/ratio_text.h"
#include "core/wording/reason_text.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace asmheat {

namespace {

class ChangeTabulator
{
public:
    ChangeTabulator(const Changes& changes, const VerdictText& text)
        : m_changes(changes)
        , m_times(changes.times)
    {
        constexpr int longestName = 22;
        static const QRegularExpression extension(uR"(\.(asmheat|(log|txt)(\.\w+)?)$)"_s);
        std::tie(m_names.left, m_names.right) = shortenedApart(QString(text.leftName).remove(extension),
                                                               QString(text.rightName).remove(extension), longestName);

        if (m_names.left == m_names.right)
            m_names = {u"Left"_s, u"Right"_s};
    }

    std::vector<Section> tables() const
    {
        std::vector<Section> sections = editSections(m_changes);
        const bool showsEdit = !m_changes.edits.empty();
        appendTo(sections, differenceFlameSections(m_changes));
        const auto add = [&sections](const QString& title, FactTable table, bool isOpen,
                                     const QStringList& remarks = {}) {
            SectionGroup group{.sections = {{.content = table}}, .isOpen = isOpen};
            if (!remarks.isEmpty())
                group.sections.push_back({.content = Paragraph{remarks.join(u' '), Paragraph::Tone::Muted}});
            if (!table.rows.empty())
                sections.push_back({title, std::move(group)});
        };
        if (FactTable left = remainingTable(); showsEdit && !left.rows.empty())
            sections.push_back({u"What is left"_s, std::move(left)});
        QStringList remarks;
        if (m_times.isOfTime)
            remarks << (m_times.isOfProgram
                            ? u"Times are processor time, by the samples."_s
                            : u"Times are estimates: each part's share of one fork's samples × the score."_s);
        if (std::ranges::any_of(m_times.parts,
                                [this](const TimeChange& part) { return mayOnlyHaveMoved(part, m_times); }))
            remarks << u"Where two methods change in opposite ways, the same work may only be counted elsewhere."_s;
        add(u"By method, in "_s + (m_times.isOfTime ? amountUnit(m_times) : u"% of the samples"_s), timeTable(),
            !showsEdit, remarks);
        add(u"What the JIT did differently"_s, callTable(), !showsEdit);
        add(u"Secondary results"_s, secondaryTable(), true);
        return sections;
    }

    std::vector<Section> code(const Comparison& comparison) const
    {
        constexpr int longestInstruction = 44;
        const IndexRange pairs = mostChangedPairs(comparison, m_changes);
        FactTable table{
            .columns = {{u"Samples"_s, true}, {m_names.left}, {u"Change"_s}, {u"Samples"_s, true}, {m_names.right}},
            .isListing = true};
        std::map<const MachineCode*, Listing> listings;
        QStringList methods;
        for (const AlignedPair& pair : std::span(comparison.pairs).subspan(pairs.begin, pairs.size())) {
            std::vector<Cell>& row = table.rows.emplace_back(table.columns.size());
            const QString change = isDifference(pair.change) ? nameOf(pair.change).toString() : QString();
            row[2] = {.text = pair.movedTo ? u"moved"_s : change, .isMuted = true};
            for (const auto& [which, at, column] :
                 {std::tuple(LeftOrRight::Left, pair.left, 0), std::tuple(LeftOrRight::Right, pair.right, 3)}) {
                if (!at)
                    continue;
                const FingerprintedCode& own = *comparison.side(which).compilations[at->compilation];
                const Listing& listing =
                    listings.try_emplace(own.code, m_changes.forks[which], *own.code).first->second;
                const QString text = textOf(codeSpans(listing, at->instruction)).simplified();
                const double percent = own.percentOf(at->instruction);
                row[column] = percentCell(percent > 0 ? std::optional(percent) : std::nullopt);
                row[column + 1] = {.link = Link{listing.placeOf(at->instruction)},
                                   .code = text.size() > longestInstruction ? text.first(longestInstruction - 1) + u'…'
                                                                            : text};
                const Origin& origin = own.code->compilation.origin;
                methods << (origin.method.isGeneratedByJmh() ? shortMethod(origin.method.benchmarkMethod())
                                                             : regionTitle(origin));
            }
        }
        methods.removeDuplicates();
        if (table.rows.empty())
            return {};
        return {{u"The code that changed most, in "_s + listed(methods),
                 SectionGroup{{{.content = std::move(table)}}, m_changes.edits.empty()}}};
    }

private:
    static constexpr int mostRows = 5;

    Cell amountCell(double amount, bool isThere) const
    {
        return isThere ? Cell{amountNumber(m_times, amount)} : Cell{.text = u"–"_s, .isMuted = true};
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
                which == LeftOrRight::Left && std::ranges::any_of(m_changes.edits, [&](const SourceEdit& edit) {
                    return lines.startsWith(QFileInfo(edit.path).fileName() + u':');
                });
            table.rows.push_back(
                {{.text = partTitle(m_changes, part),
                  .link = node ? linkToNode(fork, tree, *node, part.part != TimeChange::Part::OwnCode) : std::nullopt,
                  .toolTip = part.method.printed()},
                 {.text = lines + (isOldLine ? u" (before)"_s : QString()), .isMuted = true},
                 amountCell(part.amount.left, part.node.left || !node),
                 amountCell(part.amount.right, part.node.right || !node),
                 {.text = changeNumber(m_times, part.change()), .isMuted = !part.exceedsNoise},
                 {.isMuted = !part.exceedsNoise, .change = part.change() / largest},
                 {.text = part.exceedsNoise ? QString() : u"within noise"_s, .isMuted = true}});
        }
        dropEmptyColumns(table);
        return table;
    }

    FactTable remainingTable() const
    {
        const ForkRef& fork = m_changes.forks.right;
        FactTable table{{{u"Time"_s, true}, {u"Finding"_s}}};
        for (const Finding& finding : std::span(findingsOf(fork)).first(std::min(countOf(findingsOf(fork)), 2))) {
            const FindingText text = describeFinding(fork, finding);
            table.rows.push_back({percentCell(finding.percent),
                                  {.text = text.title + (finding.isCertain ? QString() : u" (likely)"_s),
                                   .link = finding.sites.empty() ? Link{Place::of(fork)}
                                                                 : linkToSite(fork, finding, finding.sites.front()),
                                   .toolTip = text.evidence + u'\n' + text.advice}});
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

    const Changes& m_changes;
    const TimeChanges& m_times;
    Sides<QString> m_names;
};

QStringList cautionsOfSides(const Comparison& comparison, const VerdictText& text)
{
    QStringList cautions;
    for (const LeftOrRight which :
         std::span(leftAndRight).first(comparison.left.fork == comparison.right.fork ? 0 : 2)) {
        const ForkRef& fork = comparison.side(which).fork;
        QStringList titles;
        for (const Caution& caution : cautionsOf(fork)) {
            // Of two forks that the user chose, the others are no concern.
            if (!std::holds_alternative<LittleCode>(caution) &&
                (comparison.isOfBenchmarks() || !std::holds_alternative<ForksDiffer>(caution)))
                titles << describeCaution(fork, caution).title;
        }
        if (!titles.isEmpty())
            cautions << u"%1: %2"_s.arg(which == LeftOrRight::Left ? text.leftName : text.rightName, titles.join(u' '));
    }
    return cautions;
}

} // namespace

ChangesPage::ChangesPage(const Comparison& comparison)
    : verdict(verdictOf(comparison))
    , text(describeVerdict(comparison, verdict))
    , changes(comparison, verdict)
{
    // The edit cannot have made a side faster, whatever the scores say.
    if (changes.isOnlyNoise() && !changes.edits.empty())
        text.scoreHeadline = sameJavaHeadline(text.leftName, text.rightName);
    const ChangeTabulator tabulator(changes, text);

    if (verdict.ratio && !text.scores.isEmpty()) {
        const std::array benchmarks{&changes.forks.left.benchmark(), &changes.forks.right.benchmark()};
        scores.push_back({.content = Figure{.value = text.scores,
                                            .remark = text.basis,
                                            .dots = comparison.isOfBenchmarks() && !benchmarks.front()->program
                                                        ? forkDotsOf(benchmarks)
                                                        : ForkDots()}});
        if (const QString remedy = forksToTellText(*verdict.ratio); !remedy.isEmpty() && !changes.isSameProgram)
            circumstances.push_back(
                {.content = Paragraph{.text = remedy,
                                      .action = recordMoreForks(changes.forks.left.log, changes.forks.right.log,
                                                                verdict.ratio->forksToTell)}});
    }
    if (const QStringList cautions = cautionsOfSides(comparison, text); !cautions.isEmpty())
        circumstances.push_back({.content = Paragraph{cautions.join(u'\n'), Paragraph::Tone::Callout}});
    if (!text.setup.isEmpty())
        circumstances.push_back({.content = Paragraph{dotted(text.setup), Paragraph::Tone::Muted}});
    tables = tabulator.tables();
    code = tabulator.code(comparison);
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
