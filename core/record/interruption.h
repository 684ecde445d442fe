#pragma once

#include <QtClassHelperMacros>

#include <array>
#include <csignal>

namespace asmheat {

/// While it lives, Ctrl+C and its like only set a flag, so that a recording can end its processes and keep what it has.
class Interruption
{
public:
    Interruption();
    Q_DISABLE_COPY_MOVE(Interruption)
    ~Interruption();

    static bool hasCome();

private:
    static constexpr std::array caught{SIGINT, SIGTERM, SIGHUP, SIGPIPE};

    std::array<void (*)(int), caught.size()> m_previous{};
};

} // namespace asmheat
