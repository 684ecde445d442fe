#include "core/notes/anchoring.h"

#include "core/support/text.h"

namespace asmheat {

namespace {

NoteAnchor anchorOfFork(const ForkRef& fork)
{
    const Benchmark& benchmark = fork.benchmark();
    return {benchmark.name, modeText(benchmark), parametersText(benchmark), numberOfFork(benchmark, fork.forkIndex)};
}

bool isOfFork(const NoteAnchor& anchor, const ForkRef& fork)
{
    // A stored note may count a snippet as a fork of the text above it, so only its addresses can decide.
    if (fork.benchmark().run.isOneOfSeveral && fork.benchmark().name.isEmpty())
        return true;
    if (anchor.benchmark != fork.benchmark().name)
        return false;
    const NoteAnchor own = anchorOfFork(fork);
    return anchor.fork == own.fork && anchor.mode == own.mode && anchor.parameters == own.parameters;
}

bool isOfMethod(const NoteAnchor& anchor, const Method& method)
{
    return anchor.method.isEmpty() || Method(anchor.method) == method;
}

std::optional<int> instructionOf(const NoteAnchor::End& end, const MachineCode& code)
{
    const auto index = code.compilation.indexOf(end.address);
    const QByteArray text = end.instruction.toUtf8();
    const Semantics noted = code.isa->semanticsOf(code.isa->decode({end.address, QByteArrayView(text)}));
    if (!index || toText(code.compilation.instructions[*index].text).simplified() == end.instruction)
        return index;
    const Semantics present = code.semanticsAt(*index);
    return present.name == noted.name && present.condition == noted.condition ? index : std::nullopt;
}

} // namespace

NoteAnchor anchorAt(const ForkRef& fork, const MachineCode& code, IndexRange instructions)
{
    const auto endAt = [&code](int index) {
        return NoteAnchor::End{code.addressOf(index), toText(code.compilation.instructions[index].text).simplified()};
    };
    NoteAnchor anchor = anchorOfFork(fork);
    anchor.method = code.compilation.origin.method.printed();
    anchor.first = endAt(instructions.begin);
    anchor.last = endAt(instructions.last());
    return anchor;
}

std::optional<IndexRange> rangeOf(const NoteAnchor& anchor, const ForkRef& fork, const MachineCode& code)
{
    if (!isOfMethod(anchor, code.compilation.origin.method) || !isOfFork(anchor, fork))
        return std::nullopt;
    const auto first = instructionOf(anchor.first, code);
    const auto last = instructionOf(anchor.last, code);
    return first && last && first <= last ? std::optional(IndexRange{*first, *last + 1}) : std::nullopt;
}

std::vector<std::optional<Place>> placesOf(const Notes& notes, const LogPtr& log)
{
    std::vector<std::optional<Place>> places(notes.size());
    for (const ForkRef& fork : forksOf(log)) {
        if (std::ranges::none_of(notes, [&fork](const Note& note) { return isOfFork(note.anchor, fork); }))
            continue;
        for (const auto& group : groupByCompilation(fork.report())) {
            const Method& method = fork.report().regions[group.front()].origin.method;
            if (std::ranges::none_of(notes, [&method](const Note& note) { return isOfMethod(note.anchor, method); }))
                continue;
            const CodePtr code = codeOfRegion(fork, group.front());
            for (const int index : indicesOf(notes)) {
                if (const auto range = rangeOf(notes[index].anchor, fork, *code); range && !places[index])
                    places[index] = code->placeOf(range->begin, fork);
            }
        }
    }
    return places;
}

} // namespace asmheat
