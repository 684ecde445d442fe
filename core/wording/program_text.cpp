#include "core/wording/program_text.h"

#include "core/support/text.h"

namespace asmheat {

QString endingText(const Ending& ending)
{
    if (ending.wasStopped)
        return u"was stopped"_s;
    return ending.signal ? u"was killed by signal %1"_s.arg(*ending.signal)
                         : u"exited with status %1"_s.arg(ending.status.value_or(0));
}

QString sliceText(const Slice& slice, const Samples* samples)
{
    QStringList parts;
    if (!slice.thread.isEmpty())
        parts << (samples && std::ranges::contains(samples->threads, slice.thread, &Samples::Thread::name)
                      ? u"the thread “%1”"_s
                      : u"the threads that match “%1”"_s)
                     .arg(printable(slice.thread));
    if (slice.from || slice.to)
        parts << u"the time from %1 to %2"_s.arg(slice.from ? fixed(*slice.from, 2) + u" s"_s : u"the start"_s,
                                                 slice.to ? fixed(*slice.to, 2) + u" s"_s : u"the end"_s);
    return parts.join(u" and "_s);
}

} // namespace asmheat
