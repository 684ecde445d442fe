#include "core/record/interruption.h"

#include <atomic>
#include <ranges>

namespace asmheat {

namespace {

std::atomic<bool> isInterrupted = false;

void noteInterruption(int /*signal*/)
{
    isInterrupted = true;
}

} // namespace

Interruption::Interruption()
{
    isInterrupted = false;
    for (auto [signal, previous] : std::views::zip(caught, m_previous)) {
        // A closed pipe only loses the lines of progress. Under nohup, a hang-up stays ignored.
        previous = std::signal(signal, signal == SIGPIPE ? SIG_IGN : noteInterruption);
        if (signal == SIGHUP && previous == SIG_IGN)
            std::signal(signal, SIG_IGN);
    }
}

Interruption::~Interruption()
{
    for (const auto [signal, previous] : std::views::zip(caught, m_previous))
        std::signal(signal, previous);
}

bool Interruption::hasCome()
{
    return isInterrupted;
}

} // namespace asmheat
