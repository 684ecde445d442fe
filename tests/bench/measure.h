#pragma once

#include "core/model/log.h"

#include <QStringList>
#include <QTemporaryDir>

#include <functional>

// Speed is only ever stated as a ratio to a baseline from the same run, since machines differ.
namespace asmheat::bench {

using Work = std::function<void()>;

/// The best of a few runs: noise only ever adds time.
double millisecondsOf(const Work& work, int runs = 10);
/// The two take turns, so that a slow spell of the machine meets both.
std::pair<double, double> millisecondsOf(const Work& one, const Work& other, int runs = 10);
Work running(const QStringList& command);
double peakMegabytesOf(const QStringList& command);

/// One of the programs that are built beside the benchmarks.
QStringList programCommand(const QString& name, const QStringList& arguments = {});

class Bench
{
public:
    /// Repeats `unit` into a scratch file of at least that size, and returns its path.
    QString fileOf(const QByteArray& unit, double megabytes);
    QString scratchPath(const QString& name) const { return m_folder.filePath(name); }
    /// The path of 200 MB of the recorded logs.
    QString suite();

    /// The recorded logs of the corpus one after the other or, without the corpus, one fixture.
    static QByteArray recordedLogs();

    void report(const QString& what, double figure, const QString& baselineName, double baseline, const QString& unit,
                double target);
    bool metAllTargets() const { return m_metAllTargets; }

private:
    QTemporaryDir m_folder;
    int m_files = 0;
    QString m_suite;

    bool m_metAllTargets = true;
};

void benchReading(Bench& bench);
void benchGrowing(Bench& bench);
void benchStacks(Bench& bench);
void benchComparing(Bench& bench);
void benchStarting(Bench& bench);

void benchPainting(Bench& bench);

} // namespace asmheat::bench
