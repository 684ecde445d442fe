#include "core/rows/row_plan.h"

#include "core/read/jmh/comments.h"

#include <map>

namespace asmheat {

namespace {

/// The stretches of blocks that hold next to none of the compilation's heat, apart from those in a small hot loop.
std::vector<IndexRange> coldStretches(const MachineCode& code)
{
    constexpr double coldShare = 0.002;
    constexpr double hotLoopShare = 0.1;
    constexpr int smallLoop = 64;
    constexpr int shortestFold = 5;

    const Compilation& compilation = code.compilation;
    const double total = compilation.hidesHeat ? 0 : compilation.wholeHeat();
    std::vector<bool> isKeptWhole;
    isKeptWhole.reserve(code.forest.loops.size());
    for (const Loop& loop : code.forest.loops)
        isKeptWhole.push_back(loop.instructionCount <= smallLoop && valueOf(code.heatOf(loop)) >= hotLoopShare * total);

    std::vector<IndexRange> stretches;
    for (const int index : indicesOf(code.graph.blocks)) {
        const IndexRange block = code.graph.blocks[index].instructions;
        const auto loop = code.forest.innermostOfBlock[index];
        if (compilation.heatIn(block) >= coldShare * total || (loop && isKeptWhole[*loop]))
            continue;
        if (!stretches.empty() && stretches.back().end == block.begin && !compilation.gapBefore[block.begin])
            stretches.back().end = block.end;
        else
            stretches.push_back(block);
    }
    std::erase_if(stretches, [](IndexRange stretch) { return stretch.size() < shortestFold; });
    return stretches;
}

class Planner
{
public:
    Planner(const Listing& listing, const Annotations& annotations, const RowOptions& options)
        : m_code(listing.code())
        , m_annotations(annotations)
        , m_options(options)
    {
        const auto& loops = m_code.forest.loops;
        for (const int loop : indicesOf(loops))
            m_loopsByTop.emplace(m_code.topOf(loops[loop]), loop);
    }

    std::vector<RowRef> run() &&
    {
        const IndexRange all = m_code.compilation.all();
        const IndexRange shown = m_options.only.value_or(all);
        int next = shown.begin;
        for (const IndexRange stretch : m_options.folds ? coldStretches(m_code) : std::vector<IndexRange>()) {
            const IndexRange fold = stretch.within(shown);
            if (!m_options.keepsFolded(fold) || !m_annotations.linesAt(fold).isEmpty())
                continue;
            addInstructions({next, fold.begin});
            addFold(fold);
            next = fold.end;
        }
        addInstructions({next, shown.end});
        if (shown == all)
            addRemarks(RowKind::Trailer, m_code.compilation.trailer, all.last());
        return std::move(m_rows);
    }

private:
    void add(RowKind kind, int instruction, int detail = 0)
    {
        m_rows.push_back({.kind = kind, .instructions = {instruction, instruction + 1}, .detail = detail});
    }

    void addGap(int instruction)
    {
        const bool followsOwnFold =
            !m_rows.empty() && m_rows.back().kind == RowKind::Fold && m_rows.back().instructions.begin == instruction;
        if (m_code.compilation.gapBefore[instruction] && !m_rows.empty() && !followsOwnFold)
            add(RowKind::Gap, instruction);
    }

    void addFold(IndexRange fold)
    {
        addGap(fold.begin);
        const int row = countOf(m_rows);
        m_rows.push_back({.kind = RowKind::Fold, .instructions = fold});
        if (m_options.listsFoldedRows)
            addInstructions(fold);
        m_rows[row].listedRows = countOf(m_rows) - row - 1;
    }

    void addRemarks(RowKind kind, std::string_view lines, int instruction)
    {
        const std::vector<Remark> remarks = remarksIn(lines);
        for (const int index : indicesOf(remarks)) {
            if (m_options.showsAllComments || !remarks[index].isComment)
                add(kind, instruction, index);
        }
    }

    void addInstructions(IndexRange range)
    {
        for (const int index : range.indices()) {
            const Instruction& instruction = m_code.compilation.instructions[index];
            addGap(index);
            addRemarks(RowKind::Remark, instruction.preamble, index);
            for (auto [loop, end] = m_loopsByTop.equal_range(index); loop != end; ++loop)
                add(RowKind::LoopTitle, index, loop->second);
            for (const int line : m_annotations.linesAt({index, index + 1}).indices())
                add(RowKind::Note, index, line);
            add(RowKind::Instruction, index);
            const int comments = m_options.showsAllComments ? countOf(commentLines(instruction)) : 0;
            for (int line = 1; line < comments; ++line)
                add(RowKind::Comment, index, line);
        }
    }

    const MachineCode& m_code;
    const Annotations& m_annotations;
    const RowOptions& m_options;
    std::multimap<int, int> m_loopsByTop;
    std::vector<RowRef> m_rows;
};

} // namespace

bool RowOptions::keepsFolded(IndexRange fold) const
{
    constexpr int fewestHidden = 3;
    const auto opened = unfolded.lower_bound(fold.begin);
    return fold.size() >= fewestHidden && fold != only && (opened == unfolded.end() || !fold.contains(*opened));
}

std::vector<RowRef> planRows(const Listing& listing, const Annotations& annotations, const RowOptions& options)
{
    return Planner(listing, annotations, options).run();
}

std::vector<int> hotInstructions(const Compilation& compilation)
{
    const auto heatOf = [&compilation](int index) { return compilation.heat.at(index, 0); };
    auto hot = filtered(compilation.all().indices(), [&](int index) { return heatOf(index).has_value(); });
    std::ranges::stable_sort(hot, std::greater(), heatOf);
    return hot;
}

} // namespace asmheat
