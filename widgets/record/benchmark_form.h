#pragma once

#include "core/model/recipe.h"
#include "core/record/benchmark_list.h"

#include <QWidget>

#include <functional>

class QCheckBox;
class QFormLayout;
class QLineEdit;
class QListWidget;

namespace asmheat {

class PlainLabel;

/// Asks for a jar, some of its benchmarks and their parameters, and how thoroughly to measure them.
class BenchmarkForm : public QWidget
{
    Q_OBJECT

public:
    /// `jar` may be empty.
    explicit BenchmarkForm(const QString& jar);

    /// Absent until a benchmark is ticked.
    std::optional<Recipe> recipe() const;
    /// Empty without a jar of JMH's.
    QString usualBuild() const;

Q_SIGNALS:
    void changed();

private:
    void listBenchmarks();
    void followTicks();
    std::vector<ListedBenchmark> tickedBenchmarks() const;
    QString projectFolder() const;

    QLineEdit* m_jar;
    PlainLabel* m_remark;
    QCheckBox* m_all;
    QListWidget* m_benchmarks;
    QLineEdit* m_parameters;
    QLineEdit* m_options;
    std::vector<ListedBenchmark> m_listed;
    /// As `m_parameters` shows those of the ticked benchmarks, before the user edits it.
    QStringList m_ownParameters;
};

/// A row for a path, with a button that asks for it. `choose` gives an empty one where the user cancels.
void addPathRow(QFormLayout& form, const QString& title, QLineEdit* path, const std::function<QString()>& choose);

} // namespace asmheat
