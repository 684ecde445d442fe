#include "core/pages/changes_page.h"

#include "core/notes/anchoring.h"
#include "core/pages/cells.h"
#include "core/pages/idiom_tables.h"
#include "core/profile/listing.h"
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

constexpr int mostRowsOfDetail = 5;

Sides<QString> columnNames(const VerdictText& text)
{
    constexpr int longestName = 22;
    static const QRegularExpression extension(uR"(\.(asmheat|(log|txt)(\.\w+)?)$)"_s);
    const auto [left, right] = shortenedApart(QString(text.leftName).remove(extension),
                                              QString(text.rightName).remove(extension), longestName);
    return left == right ? Sides<QString>{u"Left"_s, u"Right"_s} : Sides<QString>{left, right};
}

FactTable timeTable(const Changes& changes, const Sides<QString>& names)
{
    const TimeChanges& times = changes.times;
    FactTable table{{{u"Method"_s},
                     {u"Called at"_s},
                     {names.left, true},
                     {names.right, true},
                     {u"Change"_s, true},
                     {},
                     {u"Noise"_s}}};
    // Noise must not fill the width as a real change would.
    double largest = std::max(std::numeric_limits<double>::min(), times.whole.larger() / 10);
    for (const TimeChange& part : times.parts)
        largest = std::max(largest, std::abs(part.change()));
    for (const TimeChange& part : times.parts) {
        const LeftOrRight which =
            part.node.right && 10 * part.amount.right >= part.amount.left ? LeftOrRight::Right : LeftOrRight::Left;
        const ForkRef& fork = changes.forks[which];
        const CallTree& tree = callTreeOf(fork);
        const auto node = part.node[which];
        const QString lines = node ? calledAtText(*fork.log, tree, tree.nodes[*node]) : QString();
        const bool isOldLine =
            which == LeftOrRight::Left && std::ranges::any_of(changes.edits, [&](const SourceEdit& edit) {
                return lines.startsWith(QFileInfo(edit.path).fileName() + u':');
            });
        const auto amountCell = [&](LeftOrRight side) {
            return part.node[side] || !node ? Cell{amountNumber(times, part.amount[side])} : mutedCell(u"–"_s);
        };
        table.rows.push_back(
            {{.text = partTitle(changes, part),
              .link = node ? linkToNode(fork, tree, *node, part.part != TimeChange::Part::OwnCode) : std::nullopt,
              .toolTip = part.method.printed()},
             mutedCell(lines + (isOldLine ? u" (before)"_s : QString())),
             amountCell(LeftOrRight::Left),
             amountCell(LeftOrRight::Right),
             {.text = changeNumber(times, part.change()), .isMuted = !part.exceedsNoise},
             {.isMuted = !part.exceedsNoise, .change = part.change() / largest},
             mutedCell(part.exceedsNoise ? QString() : u"within noise"_s)});
    }
    dropEmptyColumns(table);
    return table;
}

FactTable remainingTable(const ForkRef& fork)
{
    FactTable table{{{u"Time"_s, true}, {u"Finding"_s}}};
    for (const Finding& finding : findingsOf(fork) | std::views::take(2)) {
        const FindingText text = describeFinding(fork, finding);
        table.rows.push_back(
            {percentCell(finding.percent),
             {.text = text.title + (finding.isCertain ? QString() : u" (likely)"_s),
              .link = finding.sites.empty() ? Link{Place::of(fork)} : linkToSite(fork, finding, finding.sites.front()),
              .toolTip = text.evidence + u'\n' + text.advice}});
    }
    return table;
}

FactTable callTable(const Changes& changes, const Sides<QString>& names)
{
    FactTable table{{{u"Method"_s}, {names.left}, {names.right}}};
    for (const CallChange& call : changes.calls | std::views::take(mostRowsOfDetail - 1)) {
        const ForkRef& fork = changes.forks[call.shown()];
        std::vector<Cell>& row = table.rows.emplace_back();
        row.push_back({.text = callTitle(changes, call),
                       .link = linkToNode(fork, callTreeOf(fork), call.node[call.shown()].value_or(0), true)});
        for (const LeftOrRight which : leftAndRight)
            row.push_back({.text = callOutcomeText(changes, call, which),
                           .frame = call.outcome[which] == CallDecision::Outcome::Called ? Cell::Frame::Warning
                                                                                         : Cell::Frame::Plain});
    }
    return table;
}

FactTable secondaryChangeTable(const Changes& changes, const Sides<QString>& names)
{
    FactTable table{{{u"Result"_s}, {names.left, true}, {names.right, true}}};
    const auto cellOf = [](const SecondaryResult* result) {
        if (result == nullptr)
            return mutedCell(u"–"_s);
        const Score& score = result->score;
        return Cell{(score.value ? scoreNumber(*score.value) : toText(score.text)) + u' ' + result->unit};
    };
    for (const SecondaryChange& change : changes.secondary | std::views::take(mostRowsOfDetail))
        table.rows.push_back(
            {{(change.left ? change.left : change.right)->name}, cellOf(change.left), cellOf(change.right)});
    return table;
}

std::vector<Section> changeTables(const Changes& changes, const Sides<QString>& names)
{
    const TimeChanges& times = changes.times;
    std::vector<Section> sections = editSections(changes);
    const bool showsEdit = !changes.edits.empty();
    appendTo(sections, differenceFlameSections(changes));
    const auto add = [&sections](const QString& title, FactTable table, bool isOpen, const QString& remark = {}) {
        SectionGroup group{.sections = {{.content = table}}, .isOpen = isOpen};
        addParagraph(group.sections, {remark}, Paragraph::Tone::Muted);
        if (!table.rows.empty())
            sections.push_back({title, std::move(group)});
    };
    if (FactTable left = remainingTable(changes.forks.right); showsEdit && !left.rows.empty())
        sections.push_back({u"What is left"_s, std::move(left)});
    QStringList remarks;
    if (times.isOfTime)
        remarks << (times.isOfProgram ? u"Times are processor time, by the samples."_s
                                      : u"Times are estimates: each part's share of one fork's samples × the score."_s);
    if (std::ranges::any_of(times.parts, [&](const TimeChange& part) { return mayOnlyHaveMoved(part, times); }))
        remarks << u"Where two methods change in opposite ways, the same work may only be counted elsewhere."_s;
    add(u"By method, in "_s + (times.isOfTime ? amountUnit(times) : u"% of the samples"_s), timeTable(changes, names),
        !showsEdit, remarks.join(u' '));
    add(u"What the JIT did differently"_s, callTable(changes, names), !showsEdit);
    add(u"Secondary results"_s, secondaryChangeTable(changes, names), true);
    return sections;
}

std::vector<Section> changedCodeSections(const Comparison& comparison, const Changes& changes,
                                         const Sides<QString>& names)
{
    constexpr int longestInstruction = 44;
    const IndexRange pairs = mostChangedPairs(comparison, changes);
    FactTable table{.columns = {{u"Samples"_s, true}, {names.left}, {u"Change"_s}, {u"Samples"_s, true}, {names.right}},
                    .isListing = true};
    std::map<const MachineCode*, Listing> listings;
    QStringList methods;
    for (const AlignedPair& pair : std::span(comparison.pairs).subspan(pairs.begin, pairs.size())) {
        std::vector<Cell>& row = table.rows.emplace_back(table.columns.size());
        const QString change = isDifference(pair.change) ? nameOf(pair.change).toString() : QString();
        row[2] = mutedCell(pair.movedTo ? u"moved"_s : change);
        for (const LeftOrRight which : leftAndRight) {
            const auto at = pair.on(which);
            if (!at)
                continue;
            const int column = which == LeftOrRight::Left ? 0 : 3;
            const MachineCode& code = comparison.side(which).codeAt(*at);
            const Listing& listing = listings.try_emplace(&code, changes.forks[which], code).first->second;
            const QString text = textOf(codeSpans(listing, at->instruction)).simplified();
            const double percent = comparison.side(which).percentAt(*at);
            row[column] = percentCell(percent > 0 ? std::optional(percent) : std::nullopt);
            row[column + 1] = {.link = Link{listing.placeOf(at->instruction)},
                               .code = elidedTo(longestInstruction, text)};
            const Origin& origin = code.compilation.origin;
            methods << (origin.method.isGeneratedByJmh() ? shortMethod(origin.method.benchmarkMethod())
                                                         : regionTitle(origin));
        }
    }
    methods.removeDuplicates();
    if (table.rows.empty())
        return {};
    return {{u"The code that changed most, in "_s + listed(methods),
             SectionGroup{{{.content = std::move(table)}}, changes.edits.empty()}}};
}

QStringList cautionsOfSides(const Comparison& comparison)
{
    QStringList cautions;
    for (const LeftOrRight which : std::span(leftAndRight).first(comparison.forks().differ() ? 2 : 0)) {
        const ForkRef& fork = comparison.side(which).fork;
        QStringList titles;
        for (const Caution& caution : cautionsOf(fork)) {
            // Of two forks that the user chose, the others are no concern.
            if (!std::holds_alternative<LittleCode>(caution) &&
                (comparison.isOfBenchmarks() || !std::holds_alternative<ForksDiffer>(caution)))
                titles << describeCaution(fork, caution).title;
        }
        if (!titles.isEmpty())
            cautions << u"%1: %2"_s.arg(sideNames(comparison.forks())[which], titles.join(u' '));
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
    addParagraph(circumstances, cautionsOfSides(comparison), Paragraph::Tone::Callout);
    addParagraph(circumstances, {dotted(text.setup)}, Paragraph::Tone::Muted);
    const Sides<QString> names = columnNames(text);
    tables = changeTables(changes, names);
    code = changedCodeSections(comparison, changes, names);
}

QString ChangesPage::lead() const
{
    return describeReasons(changes, text.code);
}

Section instructionCounts(const Comparison& comparison, const VerdictText& text)
{
    const QString left = coverageText(comparison.left);
    const QString right = coverageText(comparison.right);
    const QString coverage = left.isEmpty() || right.isEmpty() ? QString() : u"Left: %1 · Right: %2"_s.arg(left, right);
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
    const Sides<QString> names = sideNames(forks);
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
            sections.push_back(
                {sections.empty() ? u"Notes"_s : QString(),
                 Paragraph{u"%1%2: %3"_s.arg(names[which], where, wrapped(note.text, longestNote).join(u'\n')),
                           Paragraph::Tone::Callout}});
        }
    }
    return sections;
}

} // namespace asmheat
