// A region, or the code after an unknown instruction, may begin at any of a few bytes. Decoding from a wrong one falls
// into step again within a few instructions, so each candidate is judged by the short stretch that follows it: by what
// cannot be decoded, what no compiler emits, where jumps lead, and where samples and comments lie.

#include "core/read/hex/phase.h"

#include "core/support/scan.h"

#include <bitset>
#include <utility>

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
    }

    std::vector<Piece> cut()
    {
        std::vector<Piece> pieces;
        for (int at = m_run.startsAtInstruction ? 0 : bestStart(0); at < m_size;) {
            const Probe& probe = probeAt(at);
            const int end = probe.length > 0 ? at + probe.length : bestStart(at + 1);
            const bool isCut =
                !probe.isKnown &&
                (end > m_size || (probe.length == 0 && m_size - at < m_disassembler.longestInstruction()));
            if (isCut)
                break;
            pieces.push_back({{at, end}, std::move(m_probes[at].text)});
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
            likely += probe.isKnown && !probe.isOdd ? probe.length : 0;
            at += std::max<int>(probe.length, 1);
        }
        return at > start ? 1.0 * likely / (at - start) : 0;
    }

private:
    struct Probe
    {
        bool isDone = false;
        bool isKnown = false;
        bool isOdd = false;
        /// Zero where the length is unknown.
        std::uint8_t length = 0;
        /// Of a direct jump within the run.
        int target = -1;
        std::string text;
    };

    /// Each byte is decoded once, however many candidates pass over it.
    const Probe& probeAt(int at)
    {
        Probe& probe = m_probes[at];
        if (std::exchange(probe.isDone, true))
            return probe;
        const auto bytes = std::span(m_run.bytes).subspan(at);
        const auto decoded = m_disassembler.decode(bytes, m_run.address + at);
        probe.length =
            static_cast<std::uint8_t>(decoded ? decoded->length : m_disassembler.lengthOfUnknown(bytes).value_or(0));
        probe.isKnown = decoded.has_value();
        probe.isOdd = decoded && decoded->isOdd;
        if (decoded)
            probe.text.append(decoded->mnemonic).append(decoded->operands.empty() ? "" : " ").append(decoded->operands);
        std::string_view operands =
            decoded && decoded->mnemonic.starts_with('j') ? std::string_view(decoded->operands) : "";
        const auto target = takeHex(operands);
        if (target && *target - m_run.address < static_cast<Address>(m_size))
            probe.target = static_cast<int>(*target - m_run.address);
        return probe;
    }

    /// The targets of the jumps in the run's first kilobytes, as far as a plain sweep finds them.
    const std::vector<int>& jumpTargets()
    {
        constexpr int reach = 4096;
        if (!m_targets) {
            m_targets.emplace();
            for (int at = std::min(m_size, window); at < std::min(m_size, reach);
                 at += std::max<int>(probeAt(at).length, 1)) {
                if (probeAt(at).target >= 0)
                    m_targets->push_back(probeAt(at).target);
            }
            std::ranges::sort(*m_targets);
        }
        return *m_targets;
    }

    int faultsFrom(int first, int start)
    {
        std::bitset<std::size_t{2} * window> isBoundary;
        const int end = std::min(first + window, m_size - 4);
        int faults = 0;
        int at = start;
        for (; at < end; at += std::max<int>(probeAt(at).length, 1)) {
            isBoundary[at - first] = true;
            faults += (probeAt(at).length == 0 ? 4 : 0) + (probeAt(at).isOdd || !probeAt(at).isKnown ? 2 : 0);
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
        // Only x86's jumps are read.
        const int missedTargets = m_disassembler.isX86() ? missed(jumpTargets(), 0, 0) : 0;
        return faults + 8 * missed(m_run.sampled, 0, 0) + 3 * missedTargets + 3 * missed(m_run.commented, 1, 4);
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
    std::vector<Probe> m_probes;
    std::optional<std::vector<int>> m_targets;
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
