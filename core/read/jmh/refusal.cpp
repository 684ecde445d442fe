#include "core/read/jmh/refusal.h"

#include "core/read/jmh/lines.h"
#include "core/support/scan.h"
#include "core/support/text.h"

namespace asmheat {

Error whyNoBenchmarks(std::string_view text)
{
    constexpr std::string_view refusal = "Profilers failed to initialize, exiting.";
    if (text.contains(refusal)) {
        std::string_view rest = after(text, refusal);
        takeWhile(rest, [](char c) { return isBlank(c) || c == '\n'; });
        return {.cause = u"JMH could not start its profiler: “%1”."_s.arg(toText(takeLine(rest).substr(0, 200))),
                .remedy = u"Without hardware counters, record with -prof perfasm:events=cpu-clock."_s};
    }
    if (saysHsdisIsMissing(text)) {
        return {.cause = u"The JVM printed no assembly, since its disassembler, hsdis, is missing."_s,
                .remedy = u"Put the hsdis plug-in into the JDK's lib folder, and run it again."_s};
    }
    if (holdsCodeWithoutAddresses(text)) {
        return {.cause = u"Its lines have heat but no addresses, without which jumps and loops cannot be followed."_s,
                .remedy = u"Open the lines as JMH printed them, each with its 0x…: address."_s};
    }
    return {.cause = u"It holds no JMH run, perfasm report or HotSpot assembly."_s,
            .remedy = u"Open the whole console output of a run with -prof perfasm."_s};
}

} // namespace asmheat
