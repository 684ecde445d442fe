#include "core/read/saved/identity.h"

#include "core/read/jmh/origin.h"
#include "core/support/scan.h"
#include "core/support/text.h"

#include <unordered_set>

namespace asmheat {

namespace {

/// As the JVM printed them. Instructions that were decoded from the middle of a method are a guess.
const LazyList<Instruction>& printedLinesOf(const Region& region)
{
    return region.hexLines.empty() ? region.instructions : region.hexLines;
}

const Instruction& middleLineOf(const Region& region)
{
    return printedLinesOf(region)[printedLinesOf(region).size() / 2];
}

/// The addresses that begin the lines of a saved log.
struct LineAddresses
{
    std::unordered_set<Address> whole;
    /// Lines that another thread tore before the colon. It depends on JMH's version whether they count.
    int torn = 0;

    explicit LineAddresses(std::string_view text)
    {
        while (!text.empty()) {
            std::string_view line = trimmedLeft(takeLine(text));
            for (; !line.starts_with("0x") && takeDecimal(line); line = trimmedLeft(line))
                take(line, "%");
            if (const auto address = takeHex(line); address && line.starts_with(':'))
                whole.insert(*address);
            else if (address)
                ++torn;
        }
    }

    /// JMH prints their number, which differs from one run of a benchmark to the next.
    bool areCountedBy(const Report& report) const
    {
        return report.addressLines >= countOf(whole) && report.addressLines <= countOf(whole) + torn;
    }
};

bool hasListedMethod(const Report& report, const std::vector<const Region*>& methods)
{
    const auto isSampled = [&methods](std::string_view label) {
        return std::ranges::any_of(methods, [origin = parseTableLabel(label)](const Region* method) {
            return origin.method.name().contains(u"::"_s) && isNamedBy(origin, *method) &&
                   valueOf(method->heatOfLines()) > 0;
        });
    };
    return std::ranges::any_of(report.hottestRegions.labels, isSampled) ||
           std::ranges::any_of(report.hottestMethods.labels, isSampled);
}

/// `<hotspot_log version='160 1' process='14340' time_ms='1798701276463'>`
Result<void> checkJvm(const JvmIdentity& jvm, std::string_view text)
{
    // In containers, every JVM may have the same number.
    constexpr double mostMillisecondsApart = 5000;
    const std::string_view tag = before(after(text.substr(0, 1024), "<hotspot_log "), ">");
    const auto process = leadingInteger<std::int64_t>(after(tag, "process='"));
    const auto time = leadingInteger<std::int64_t>(after(tag, "time_ms='"));
    if (!jvm.startTime || !time)
        return failure(u"the two files do not both say when their JVM started"_s);
    if (jvm.process && process && jvm.process != process)
        return failure(
            u"the HotSpot log is of process %1, and the JFR file of process %2"_s.arg(*process).arg(*jvm.process));
    if (std::abs(static_cast<double>(*time) - static_cast<double>(*jvm.startTime)) > mostMillisecondsApart)
        return failure(u"the JVMs of the HotSpot log and of the JFR file started at different times"_s);
    return {};
}

} // namespace

bool printsPartOf(const Region& region, const Region& method)
{
    if (region.origin.compileId && method.origin.compileId && region.origin.compileId != method.origin.compileId)
        return false;
    // The JVM reuses the memory of dead methods, so the text must agree as well as the address.
    const LazyList<Instruction>& lines = printedLinesOf(method);
    const auto isInMethod = [&lines](const Instruction& line) {
        const Instruction* found = std::ranges::lower_bound(lines, line.address, {}, &Instruction::address);
        return found != lines.end() && found->address == line.address &&
               toText(found->text).simplified() == toText(line.text).simplified();
    };
    // The middle of a region is safe from its margins, which may show a neighbour. The last line may be cut.
    return isInMethod(middleLineOf(region)) && std::ranges::all_of(region.hexLines, [&](const Instruction& line) {
               return line.address < lines.front().address || line.address > lines.back().address ||
                      &line == &region.hexLines.back() || isInMethod(line);
           });
}

bool isNamedBy(const Origin& origin, const Region& method)
{
    return origin.method == method.origin.method &&
           (!origin.compileId || !method.origin.compileId || origin.compileId == method.origin.compileId);
}

Result<void> checkIdentity(const Report& report, const Log& saved, const std::vector<const Region*>& methods)
{
    const std::string_view text = QByteArrayView(saved.text);
    if (report.samples)
        return checkJvm(report.samples->jvm, text);
    const auto hottest = std::ranges::find_if(
        report.regions, [](const Region& region) { return region.rank && !region.instructions.empty(); });
    if (hottest != report.regions.end()) {
        if (std::ranges::any_of(methods, [&](const Region* method) { return printsPartOf(*hottest, *method); }))
            return {};
        // Where methods shared addresses, JMH may have mixed up their lines and their names.
        const Address middle = middleLineOf(*hottest).address;
        if (const LineAddresses addresses(text); addresses.areCountedBy(report) && addresses.whole.contains(middle))
            return {};
        return failure(u"it does not have the code that the run printed at %1"_s.arg(
            hexText(printedLinesOf(*hottest).front().address)));
    }
    const LineAddresses addresses(text);
    if (addresses.areCountedBy(report))
        return {};
    if (report.addressLines && text.contains("</hotspot_log>"))
        return failure(u"it has code at %1 addresses where the run counted %2"_s.arg(grouped(countOf(addresses.whole)),
                                                                                     grouped(*report.addressLines)));
    // Of a part of either file, only the names can tell.
    if (!hasListedMethod(report, methods))
        return failure(u"it has none of the run's hottest methods"_s);
    return {};
}

} // namespace asmheat
