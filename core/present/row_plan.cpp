#include "core/present/row_plan.h"

#include "core/parse/comments.h"

#include <map>

namespace asmheat {

namespace {

class Planner
{
public:
    Planner(const Listing& listing, const ListingOptions& options)
        : m_code(listing.code())
        , m_options(options)
    {
        const auto& loops = m_code.forest.loops;
        for (const int loop : indicesOf(loops))
            m_loopsByTop.emplace(m_code.topOf(loops[loop]), loop);
    }

    std::vector<RowRef> run() &&
    {
        int next = 0;
        for (const IndexRange fold : m_options.foldsColdCode ? coldStretches(m_code) : std::vector<IndexRange>()) {
            const auto opened = m_options.unfolded.lower_bound(fold.begin);
            if (opened != m_options.unfolded.end() && fold.contains(*opened))
                continue;
            addInstructions({next, fold.begin});
            addGap(fold.begin);
            m_rows.push_back({.kind = RowKind::Fold, .instructions = fold});
            next = fold.end;
        }
        const IndexRange all = m_code.compilation.all();
        addInstructions({next, all.end});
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
        if (m_code.compilation.gapBefore[instruction])
            add(RowKind::Gap, instruction);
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
            add(RowKind::Instruction, index);
            const int comments = m_options.showsAllComments ? countOf(commentLines(instruction)) : 0;
            for (int line = 1; line < comments; ++line)
                add(RowKind::Comment, index, line);
        }
    }

    const Code& m_code;
    const ListingOptions& m_options;
    std::multimap<int, int> m_loopsByTop;
    std::vector<RowRef> m_rows;
};

} // namespace

std::vector<IndexRange> coldStretches(const Code& code)
{
    constexpr double coldShare = 0.002;
    constexpr double hotLoopShare = 0.1;
    constexpr int smallLoop = 64;
    constexpr int shortestFold = 5;

    const Compilation& compilation = code.compilation;
    const double total = valueOf(compilation.heat.sum(compilation.all()));
    std::vector<bool> isKeptWhole;
    isKeptWhole.reserve(code.forest.loops.size());
    for (const Loop& loop : code.forest.loops)
        isKeptWhole.push_back(loop.instructionCount <= smallLoop && valueOf(code.heatOf(loop)) >= hotLoopShare * total);

    std::vector<IndexRange> stretches;
    for (const int index : indicesOf(code.graph.blocks)) {
        const IndexRange block = code.graph.blocks[index].instructions;
        const auto loop = code.forest.innermostOfBlock[index];
        if (valueOf(compilation.heat.sum(block)) >= coldShare * total || (loop && isKeptWhole[*loop]))
            continue;
        if (!stretches.empty() && stretches.back().end == block.begin && !compilation.gapBefore[block.begin])
            stretches.back().end = block.end;
        else
            stretches.push_back(block);
    }
    std::erase_if(stretches, [](IndexRange stretch) { return stretch.size() < shortestFold; });
    return stretches;
}

std::vector<RowRef> planRows(const Listing& listing, const ListingOptions& options)
{
    return Planner(listing, options).run();
}

std::vector<int> hotInstructions(const Compilation& compilation)
{
    const auto heatOf = [&compilation](int index) { return compilation.heat.at(index, 0); };
    auto hot = compilation.all().indices() | std::views::filter([&](int index) { return heatOf(index).has_value(); }) |
               std::ranges::to<std::vector>();
    std::ranges::stable_sort(hot, std::greater(), heatOf);
    return hot;
}

} // namespace asmheat
