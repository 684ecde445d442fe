#pragma once

#include "core/model/recipe.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPushButton;
class QSpinBox;
class QTabWidget;

namespace asmheat {

class BenchmarkForm;

/// Asks what to record, benchmarks or a program, and with which JDK and build.
class RecordDialog : public QDialog
{
    Q_OBJECT

public:
    /// It begins with the jar or the program of `like`.
    explicit RecordDialog(const Recipe& like, QWidget* parent = nullptr);

    /// Absent until there is something to record.
    std::optional<Recipe> recipe() const;

private:
    QWidget* makeProgramForm();
    void followChoice();

    QTabWidget* m_tabs;
    BenchmarkForm* m_benchmarks;
    QLineEdit* m_command;
    QLineEdit* m_folder;
    QSpinBox* m_duration;
    QComboBox* m_jdk;
    QLineEdit* m_build;
    QPushButton* m_record;
};

} // namespace asmheat
