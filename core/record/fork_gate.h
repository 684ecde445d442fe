#pragma once

#include "core/support/error.h"

#include <QFile>
#include <QStringList>

namespace asmheat {

/// JMH is given a script for its JVM, which asks here what to run, and waits for the answer. So each fork keeps its own
/// flags and gets asmheat's too, and none starts before the one before it is packed.
class ForkGate
{
public:
    struct Request
    {
        /// The program that started the script.
        QString parent;
        QStringList arguments;

        /// JMH also asks its JVM for its properties.
        bool isForFork() const { return arguments.contains(QLatin1StringView("org.openjdk.jmh.runner.ForkedMain")); }
    };

    explicit ForkGate(QString folder)
        : m_folder(std::move(folder))
    {
    }

    /// The shell runs `prelude` before each answer.
    Result<void> open(const QString& prelude);
    QString script() const { return m_folder + QLatin1StringView("/java"); }
    /// Absent unless one has come whole since the last. It does not wait.
    std::optional<Request> takeRequest();

    /// For a fork. A word that is one of the request's is passed on byte for byte.
    void answer(const Request& request, const QStringList& command);
    /// For the properties, which the script then keeps, since JMH asks twice for each benchmark.
    void answerWithJava(const QString& java);

private:
    void send(const QString& line);

    QString m_folder;
    QString m_prelude;
    QFile m_requests;
    QFile m_answers;
    QByteArray m_pending;
};

} // namespace asmheat
