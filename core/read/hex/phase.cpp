// A region, or the code after an unknown instruction, may begin at any of a few bytes. Decoding from a wrong one falls
// into step again within a few instructions, so each candidate is judged by the short stretch that follows it: by what
// cannot be decoded, what no compiler emits, where jumps lead, and where samples and comments lie.

#include "core/read/hex/phase.h"

#include "core/support/scan.h"

#include <bitset>

namespace asmheat {

namespace {

constexpr int plausibilitySample = 256;

class Cutter
{
public:
    Cutter(const ByteRun& run, Disassembler& disassembler)
        : m_run(run)
        , m_disassembler(disassembler)
        , m_size(countOf(run.bytes))
        , m_probes(m_size)
    {
        if (disassembler.isX86()) // Only its jumps are read.
            findJumpTargets();
    }

    std::vector<Piece> cut()
    {
        std::vector<Piece> pieces;
        for (int at = m_run.startsAtInstruction ? 0 : bestStart(0); at < m_size;) {
            Probe& probe = probeAt(at);
            const int end = probe.length > 0 ? at + probe.length : bestStart(at + 1);
            const bool isCut =
                probe.text.empty() &&
                (end > m_size || (probe.length == 0 && m_size - at < m_disassembler.longestInstruction()));
            if (isCut)
                break;
            pieces.push_back({{at, end}, std::move(probe.text)});
            at = end;
        }
        return pieces;
    }

    double plausibility()
    {
        int likely = 0;
        int at = m_run.startsAtInstruction ? 0 : bestStart(0);
        const int start = at;
        while (at < std::min(m_size - 4, plausibilitySample)) {
            const Probe& probe = probeAt(at);
            likely += isLikely(probe) ? probe.length : 0;
            at += std::max(probe.length, 1);
        }
        return at > start ? 1.0 * likely / (at - start) : 0;
    }

private:
    using Probe = Disassembler::Decoded;

    static bool isLikely(const Probe& probe) { return !probe.text.empty() && !probe.isOdd; }

    /// Each byte is decoded once, however many candidates pass over it.
    Probe& probeAt(int at)
    {
        std::optional<Probe>& probe = m_probes[at];
        if (!probe)
            probe = m_disassembler.decode(std::span(m_run.bytes).subspan(at), m_run.address + at);
        return *probe;
    }

    /// Of the direct jumps in the run's first kilobytes, as far as a plain sweep finds them.
    void findJumpTargets()
    {
        constexpr int reach = 4096;
        for (int at = window; at < std::min(m_size, reach); at += std::max(probeAt(at).length, 1)) {
            std::string_view operands = probeAt(at).text.starts_with('j') ? after(probeAt(at).text, " ") : "";
            if (const auto target = takeHex(operands); target && *target - m_run.address < static_cast<Address>(m_size))
                m_targets.push_back(static_cast<int>(*target - m_run.address));
        }
        std::ranges::sort(m_targets);
    }

    int faultsFrom(int first, int start)
    {
        std::bitset<std::size_t{2} * window> isBoundary;
        const int end = std::min(first + window, m_size - 4);
        int faults = 0;
        int at = start;
        for (; at < end; at += std::max(probeAt(at).length, 1)) {
            isBoundary[at - first] = true;
            faults += (probeAt(at).length == 0 ? 4 : 0) + (isLikely(probeAt(at)) ? 0 : 2);
        }
        isBoundary[at - first] = true;

        const auto missed = [&](const std::vector<int>& offsets, int from, int to) {
            const auto isMet = [&](int offset) {
                return std::ranges::any_of(std::views::iota(offset + from, offset + to + 1),
                                           [&](int near) { return isBoundary[near - first]; });
            };
            return static_cast<int>(std::count_if(std::ranges::lower_bound(offsets, first),
                                                  std::ranges::lower_bound(offsets, std::max(first, end - to)),
                                                  std::not_fn(isMet)));
        };
        return faults + 8 * missed(m_run.sampled, 0, 0) + 3 * missed(m_targets, 0, 0) +
               3 * missed(m_run.commented, 1, 4);
    }

    int bestStart(int first)
    {
        const IndexRange starts{first, std::min(first + m_disassembler.longestInstruction(), m_size)};
        std::pair best(std::numeric_limits<int>::max(), m_size);
        for (const int start : starts.indices()) {
            if ((m_run.address + start) % m_disassembler.alignment() == 0)
                best = std::min(best, std::pair(faultsFrom(first, start), start));
        }
        return best.second;
    }

    static constexpr int window = 64;

    const ByteRun& m_run;
    Disassembler& m_disassembler;
    int m_size;
    std::vector<std::optional<Probe>> m_probes;
    /// Ascending.
    std::vector<int> m_targets;
};

} // namespace

std::vector<Piece> cutIntoPieces(const ByteRun& run, Disassembler& disassembler)
{
    return Cutter(run, disassembler).cut();
}

double plausibilityOf(const ByteRun& run, Disassembler& disassembler)
{
    ByteRun start = run;
    start.bytes.resize(std::min(countOf(run.bytes), plausibilitySample + disassembler.longestInstruction()));
    return Cutter(start, disassembler).plausibility();
}

} // namespace asmheat
