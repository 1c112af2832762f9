#pragma once

#include "documents/Project.h"

namespace fftx {

/// A project of version 1 holds settings for its file as that version read it. Where the file now reads differently,
/// this keeps the mask on its bins and the slices on their axes. It may read the file. If it needs to and the file
/// is gone, the project stays one of version 1, and lists the file as missing, with no fingerprint.
void migrateFromVersion1(Project& project);

bool awaitsMigration(const Project& project);
/// Gives such a project its data, and migrates it.
void migrateWithData(Project& project, const std::string& path);

} // namespace fftx
