#include "core/record/fork_gate.h"

#include "core/record/child_process.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QFileInfo>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace asmheat {
namespace {

/// Open at both ends, so that neither side waits for the other to open it, and the script sees asmheat's end as the
/// pipe's.
bool openPipe(QFile& pipe, const QString& path, int flags)
{
    const QByteArray name = QFile::encodeName(path);
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg): QFile cannot open without blocking.
    const int descriptor =
        mkfifo(name.constData(), S_IRUSR | S_IWUSR) == 0 ? ::open(name.constData(), O_RDWR | O_CLOEXEC | flags) : -1;
    return descriptor >= 0 &&
           pipe.open(descriptor, QIODevice::ReadWrite | QIODevice::Unbuffered, QFile::AutoCloseHandle);
}

} // namespace

Result<void> ForkGate::open(const QString& prelude)
{
    constexpr auto text = R"(#!/bin/sh
here=${0%/*}
case $* in *PrintPropertiesMain) [ -s "$here/properties" ] && exec cat "$here/properties" ;; esac
exec 3<"$here/answers"
printf '%s\0' "$#" "$PPID" "$@" >"$here/requests"
IFS= read -r answer <&3 || exit 1
exec 3<&-
eval "$answer"
)";
    m_prelude = prelude;
    const bool isOpen = openPipe(m_requests, m_folder + u"/requests"_s, O_NONBLOCK) &&
                        openPipe(m_answers, m_folder + u"/answers"_s, 0) && writeFile(script(), text) &&
                        QFile::setPermissions(script(), QFile::ReadOwner | QFile::ExeOwner) &&
                        access(QFile::encodeName(script()).constData(), X_OK) == 0;
    if (isOpen)
        return {};
    return failureIn(QFileInfo(m_folder).path(), u"asmheat cannot write a script there and run it."_s,
                     u"Set TMPDIR to another folder."_s);
}

std::optional<ForkGate::Request> ForkGate::takeRequest()
{
    std::array<char, 1 << 16> block{};
    for (ssize_t size = 0; (size = ::read(m_requests.handle(), block.data(), block.size())) > 0;)
        m_pending.append(block.data(), size);

    // The number of arguments, the parent, the arguments, and what follows the last one's end.
    const QStringList words = QString::fromUtf8(m_pending).split(u'\0');
    if (words.size() < words.front().toInt() + 3)
        return std::nullopt;
    m_pending.clear();
    return Request{QFileInfo(u"/proc/%1/exe"_s.arg(words[1])).symLinkTarget(), words.sliced(2, words.size() - 3)};
}

void ForkGate::answer(const Request& request, const QStringList& command)
{
    QString line = u"exec"_s;
    for (const QString& word : command) {
        const qsizetype index = request.arguments.indexOf(word);
        line += u' ' + (index < 0 ? shellQuoted(word) : u"\"${%1}\""_s.arg(index + 1));
    }
    send(line);
}

void ForkGate::answerWithJava(const QString& java)
{
    send(shellQuoted(java) + uR"( "$@" >"$here/properties" && cat "$here/properties")"_s);
}

void ForkGate::send(const QString& line)
{
    m_answers.write(QString(m_prelude + u"; "_s + line).replace(u'\n', u' ').toUtf8() + '\n');
}

} // namespace asmheat
