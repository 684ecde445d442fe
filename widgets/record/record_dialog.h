#pragma once

#include "core/model/recipe.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace asmheat {

class PlainLabel;

/// Asks what to record: a jar, some of its benchmarks, a JDK, and how thoroughly.
class RecordDialog : public QDialog
{
    Q_OBJECT

public:
    /// `jar` may be empty.
    explicit RecordDialog(const QString& jar, QWidget* parent = nullptr);

    Recipe recipe() const;

private:
    void chooseJar();
    void listBenchmarks();
    QStringList tickedBenchmarks() const;
    QString projectFolder() const;

    QLineEdit* m_jar;
    PlainLabel* m_remark;
    QListWidget* m_benchmarks;
    QComboBox* m_jdk;
    QLineEdit* m_build;
    QLineEdit* m_options;
    QPushButton* m_record;
};

} // namespace asmheat
