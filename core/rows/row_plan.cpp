#include "core/rows/row_plan.h"

#include "core/read/jmh/comments.h"

#include <map>

namespace asmheat {

namespace {

/// The stretches of blocks that hold next to none of the compilation's heat, apart from those in a small hot loop.
std::vector<IndexRange> coldStretches(const ProfiledCode& profiled)
{
    constexpr double coldShare = 0.002;
    constexpr double notableShare = 0.01;
    constexpr double hotLoopShare = 0.1;
    constexpr int smallLoop = 64;
    constexpr int shortestFold = 5;

    const MachineCode& code = profiled.code;
    const Compilation& compilation = code.compilation;
    const double total = compilation.hidesHeat ? 0 : compilation.wholeHeat();
    const std::vector<bool> isKeptWhole = mapped(code.forest.loops, [&](const Loop& loop) {
        return loop.instructionCount <= smallLoop && valueOf(code.heatOf(loop)) >= hotLoopShare * total;
    });

    std::vector<IndexRange> stretches;
    for (const int index : indicesOf(code.graph.blocks)) {
        const IndexRange block = code.graph.blocks[index].instructions;
        const auto loop = code.forest.innermostOfBlock[index];
        // The samples of a division land in the block after it.
        const double earned = sumOf(block.indices(), [&profiled](int each) { return profiled.blames.heatOn(each); });
        if (compilation.heatIn(block) >= coldShare * total || earned >= notableShare * total ||
            (loop && isKeptWhole[*loop]))
            continue;
        if (!stretches.empty() && stretches.back().end == block.begin && !compilation.gapBefore[block.begin])
            stretches.back().end = block.end;
        else
            stretches.push_back(block);
    }
    std::erase_if(stretches, [](IndexRange stretch) { return stretch.size() < shortestFold; });
    return stretches;
}

struct Planner
{
    const MachineCode& code;
    const Annotations& annotations;
    const RowOptions& options;
    std::multimap<int, int> loopsByTop;
    std::vector<RowRef> rows;

    void add(RowKind kind, int instruction, int detail = 0)
    {
        rows.push_back({.kind = kind, .instructions = {instruction, instruction + 1}, .detail = detail});
    }

    void addGap(int instruction)
    {
        const bool followsOwnFold =
            !rows.empty() && rows.back().kind == RowKind::Fold && rows.back().instructions.begin == instruction;
        if (code.compilation.gapBefore[instruction] && !rows.empty() && !followsOwnFold)
            add(RowKind::Gap, instruction);
    }

    void addFold(IndexRange fold)
    {
        addGap(fold.begin);
        const int row = countOf(rows);
        rows.push_back({.kind = RowKind::Fold, .instructions = fold});
        if (options.listsFoldedRows)
            addInstructions(fold);
        rows[row].listedRows = countOf(rows) - row - 1;
    }

    void addRemarks(RowKind kind, std::string_view lines, int instruction)
    {
        const std::vector<Remark> remarks = remarksIn(lines);
        for (const int index : indicesOf(remarks)) {
            if (options.showsAllComments || !remarks[index].isComment)
                add(kind, instruction, index);
        }
    }

    void addInstructions(IndexRange range)
    {
        for (const int index : range.indices()) {
            const Instruction& instruction = code.compilation.instructions[index];
            addGap(index);
            addRemarks(RowKind::Remark, instruction.preamble, index);
            for (auto [loop, end] = loopsByTop.equal_range(index); loop != end; ++loop)
                add(RowKind::LoopTitle, index, loop->second);
            for (const int line : annotations.linesAt({index, index + 1}).indices())
                add(RowKind::Note, index, line);
            add(RowKind::Instruction, index);
            const int comments = options.showsAllComments ? countOf(commentLines(instruction)) : 0;
            for (int line = 1; line < comments; ++line)
                add(RowKind::Comment, index, line);
        }
    }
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
    const MachineCode& code = listing.code();
    Planner planner{code, annotations, options};
    for (const int loop : indicesOf(code.forest.loops))
        planner.loopsByTop.emplace(code.topOf(code.forest.loops[loop]), loop);
    const IndexRange all = code.compilation.all();
    const IndexRange shown = options.only.value_or(all);
    int next = shown.begin;
    for (const IndexRange stretch : options.folds ? coldStretches(listing.profiled()) : std::vector<IndexRange>()) {
        const IndexRange fold = stretch.within(shown);
        if (!options.keepsFolded(fold) || !annotations.linesAt(fold).isEmpty())
            continue;
        planner.addInstructions({next, fold.begin});
        planner.addFold(fold);
        next = fold.end;
    }
    planner.addInstructions({next, shown.end});
    if (shown == all)
        planner.addRemarks(RowKind::Trailer, code.compilation.trailer, all.last());
    return std::move(planner.rows);
}

std::vector<int> hotInstructions(const Compilation& compilation)
{
    const auto heatOf = [&compilation](int index) { return compilation.heat.at(index, 0); };
    auto hot = filtered(compilation.all().indices(), [&](int index) { return heatOf(index).has_value(); });
    std::ranges::stable_sort(hot, std::greater(), heatOf);
    return hot;
}

} // namespace asmheat
