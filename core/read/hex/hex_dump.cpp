#include "core/read/hex/hex_dump.h"

#include "core/read/hex/phase.h"
#include "core/read/jmh/lines.h"
#include "core/support/parallel.h"
#include "core/support/scan.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

/// Takes the comment off the end of the lines above a hex line. Empty for none.
std::string_view takeComment(std::string_view& preamble)
{
    for (std::string_view rest = preamble; !rest.empty();) {
        const std::size_t start = preamble.size() - rest.size();
        const std::string_view line = takeLine(rest);
        if (!isAddressLine(line))
            continue;
        std::string_view content = preamble.substr(start + line.find("0x"));
        preamble = preamble.substr(0, start);
        takeAddress(content);
        return content;
    }
    return {};
}

/// A run of a region's bytes, with the lines that it came from.
struct PrintedRun
{
    ByteRun run;
    IndexRange lines;
};

std::vector<PrintedRun> runsOf(const Region& region)
{
    std::vector<PrintedRun> runs;
    for (const int index : indicesOf(region.instructions)) {
        const Instruction& line = region.instructions[index];
        std::string_view preamble = line.preamble;
        const std::string_view comment = takeComment(preamble);
        const bool isMarked = !preamble.empty() && (preamble.contains("Point]") || preamble.contains("Code]") ||
                                                    preamble.contains("Handler]") || preamble.contains("{method}"));
        if (runs.empty() || isMarked || runs.back().run.address + runs.back().run.bytes.size() != line.address)
            runs.push_back({{.address = line.address, .startsAtInstruction = isMarked}, {index, index}});
        auto& [run, lines] = runs.back();
        if (region.heat.hasAny(index))
            run.sampled.push_back(countOf(run.bytes));
        if (comment.contains("; -"))
            run.commented.push_back(countOf(run.bytes));
        if (isHexDump(line.text))
            appendTo(run.bytes, QByteArray::fromHex(QByteArrayView(line.text).toByteArray()));
        ++lines.end;
    }
    return runs;
}

/// An instruction whose text is not yet in its final place.
struct Draft
{
    Instruction instruction;
    Address end = 0;
    std::string text;
    std::string comments;
    /// The hex line whose heat it has.
    std::optional<int> heatRow;
};

std::string textOfData(const ByteRun& run, const Piece& piece)
{
    const auto bytes = std::span(run.bytes).subspan(piece.bytes.begin, piece.bytes.size());
    return ".byte 0x" + QByteArrayView(bytes).toByteArray().toHex(',').replace(",", ", 0x").toStdString();
}

/// For the comment on the four bytes from `address`. As with hsdis, a frame belongs to the instruction that ends at its
/// place, and a relocation to the one that begins there.
void attach(std::span<Draft> drafts, Address address, std::string_view comment)
{
    const auto first = std::ranges::upper_bound(drafts, address, {}, &Draft::end);
    const auto last = std::ranges::lower_bound(first, drafts.end(), address + 4, {},
                                               [](const Draft& draft) { return draft.instruction.address; });
    if (first == last)
        return;
    const auto framed = std::ranges::max_element(first, last, {}, [address](const Draft& draft) {
        return std::pair(draft.end <= address + 4, draft.text.starts_with('j') || draft.text.starts_with("call"));
    });
    // Its frames are for an instruction that the start of the region cut.
    const bool lostItsEnd = first->instruction.address > address && framed->end > address + 4;
    while (!comment.empty()) {
        const std::string_view line = trimmedRight(after(takeLine(comment), ";"));
        const bool isRelocation = trimmedLeft(line).starts_with('{');
        const auto fitsRelocation = [&](const Draft& draft) {
            // An instruction with a relocation is at least four bytes long, unless it is a safepoint poll.
            return std::tuple(draft.instruction.address >= address,
                              draft.text.starts_with("test") && line.contains("{poll"),
                              draft.end - draft.instruction.address);
        };
        std::string& comments =
            (isRelocation ? std::ranges::max_element(first, last, {}, fitsRelocation) : framed)->comments;
        if (!line.empty() && (isRelocation || !lostItsEnd))
            comments.append(comments.empty() ? ";" : "\n;").append(line);
    }
}

void appendDrafts(std::vector<Draft>& all, const PrintedRun& printed, const Region& region, Disassembler& disassembler)
{
    const std::size_t first = all.size();
    for (Piece& piece : cutIntoPieces(printed.run, disassembler)) {
        all.push_back({{.address = printed.run.address + piece.bytes.begin},
                       printed.run.address + piece.bytes.end,
                       piece.text.empty() ? textOfData(printed.run, piece) : std::move(piece.text)});
    }
    const std::span drafts = std::span(all).subspan(first);
    for (const int row : printed.lines.indices()) {
        const Instruction& line = region.instructions[row];
        const auto draft = std::ranges::upper_bound(drafts, line.address, {}, &Draft::end);
        if (draft == drafts.end())
            break;
        if (draft->instruction.address == line.address)
            draft->heatRow = row;
        std::string_view preamble = line.preamble;
        if (const std::string_view comment = takeComment(preamble); !comment.empty())
            attach(drafts, line.address, comment);
        if (draft->instruction.preamble.empty())
            draft->instruction.preamble = preamble;
    }
    int row = printed.lines.begin;
    for (Draft& draft : drafts) {
        while (row < printed.lines.last() && region.instructions[row + 1].address <= draft.instruction.address)
            ++row;
        draft.instruction.line = region.instructions[row].line;
    }
}

/// Returns the text that the region's instructions now point into.
QByteArray decodeRegion(Region& region, Disassembler& disassembler)
{
    std::vector<Draft> drafts;
    for (const PrintedRun& run : runsOf(region))
        appendDrafts(drafts, run, region, disassembler);
    std::string texts;
    for (const Draft& draft : drafts)
        texts.append(draft.text).append(draft.comments);
    QByteArray buffer = QByteArray::fromStdString(texts);
    if (drafts.empty())
        return buffer;

    HeatTable heat(countOf(drafts), region.heat.events());
    std::vector<Instruction> instructions;
    std::string_view rest = QByteArrayView(buffer);
    for (const Draft& draft : drafts) {
        for (int event = 0; draft.heatRow && event < heat.events(); ++event)
            heat.set(countOf(instructions), event, region.heat.at(*draft.heatRow, event));
        Instruction& instruction = instructions.emplace_back(draft.instruction);
        instruction.text = rest.substr(0, draft.text.size());
        instruction.comments = rest.substr(draft.text.size(), draft.comments.size());
        rest.remove_prefix(draft.text.size() + draft.comments.size());
    }
    region.hexLines = std::exchange(region.instructions, LazyList(std::move(instructions)));
    region.uncertainValues = 0;
    takeComment(region.trailer);
    region.body = RegionBody::Instructions;
    region.hidesHeat = heat.events() > 0;
    region.heat = std::move(heat);
    return buffer;
}

/// HotSpot's log says `for linux-amd64 JRE`, and many a JDK's folder ends in the same word.
std::optional<Machine> machineNamedIn(const Log& log, const Benchmark& benchmark)
{
    const QString head = toText(before(after(QByteArrayView(log.text).left(4096), ") for "), " JRE").substr(0, 40));
    for (const auto& [name, machine] :
         {std::pair("-amd64"_L1, Machine::X86_64), std::pair("-aarch64"_L1, Machine::AArch64),
          std::pair("-arm64"_L1, Machine::AArch64), std::pair("-riscv64"_L1, Machine::RiscV)}) {
        if (head.endsWith(name) || benchmark.setup.vmInvoker.contains(name + "/bin/"_L1))
            return machine;
    }
    return std::nullopt;
}

std::optional<Machine> machineOfBytes(const Report& report)
{
    constexpr double leastPlausibility = 0.75;
    const auto hexLines = [](const Region& region) {
        return region.body == RegionBody::HexDump ? countOf(region.instructions) : 0;
    };
    const std::vector<PrintedRun> runs = runsOf(*std::ranges::max_element(report.regions, {}, hexLines));
    const ByteRun& longest =
        std::ranges::max_element(runs, {}, [](const PrintedRun& each) { return each.run.bytes.size(); })->run;
    std::optional<Machine> best;
    double most = leastPlausibility;
    for (const Machine machine : {Machine::X86_64, Machine::RiscV, Machine::AArch64}) {
        Disassembler disassembler(machine, false);
        if (const double plausibility = plausibilityOf(longest, disassembler); plausibility >= most) {
            most = plausibility;
            best = machine;
        }
    }
    return best;
}

} // namespace

void decodeHexDumps(Log& log, const DecodeOptions& options, const Progress& progress)
{
    std::vector<std::pair<Report*, std::optional<Machine>>> reports;
    for (Benchmark& benchmark : log.benchmarks) {
        for (Fork& fork : benchmark.forks) {
            if (fork.report && std::ranges::contains(fork.report->regions, RegionBody::HexDump, &Region::body))
                reports.emplace_back(&*fork.report, options.machine ? options.machine : machineNamedIn(log, benchmark));
        }
    }
    log.hasHex = !reports.empty();
    if (!log.hasHex)
        return;
    inParallel(countOf(reports), [&](int index) {
        auto& [report, machine] = reports[index];
        machine = machine.or_else([&] { return machineOfBytes(*report); });
    });
    std::vector<std::pair<Region*, Machine>> dumps;
    for (const auto& [report, machine] : reports) {
        for (Region& region : report->regions) {
            if (machine && region.body == RegionBody::HexDump)
                dumps.emplace_back(&region, *machine);
        }
    }
    log.buffers.resize(dumps.size());
    const auto decode = [&](int index) {
        Disassembler disassembler(dumps[index].second, options.usesIntelSyntax);
        log.buffers[index] = decodeRegion(*dumps[index].first, disassembler);
    };
    inParallel(countOf(dumps), decode, progress);
}

} // namespace asmheat
