#pragma once

#include <QStringList>
#include <QTemporaryDir>

#include <functional>

// Speed is only ever stated as a ratio to a baseline from the same run, since machines differ.
namespace asmheat::bench {

/// The best of a few runs: noise only ever adds time.
double millisecondsOf(const std::function<void()>& work, int runs = 5);
double millisecondsOf(const QStringList& command);
double peakMegabytesOf(const QStringList& command);

/// `asmheat` with these arguments.
QStringList asmheatCommand(const QStringList& arguments);

class Bench
{
public:
    /// Repeats `unit` into a scratch file of at least that size, and returns its path.
    QString fileOf(const QByteArray& unit, qint64 megabytes);
    /// The recorded logs of the corpus one after the other or, without the corpus, the built-in example.
    static QByteArray recordedLogs();

    void report(const QString& what, double figure, const QString& baselineName, double baseline, const QString& unit,
                double target);
    bool metAllTargets() const { return m_metAllTargets; }

private:
    QTemporaryDir m_folder;
    int m_files = 0;
    bool m_metAllTargets = true;
};

void benchReading(Bench& bench);
void benchComparing(Bench& bench);

} // namespace asmheat::bench
