/** The files that users write: definitions in YAML or JSON, and raw events. */
@NullMarked
package dev.steward.cli.file;

import org.jspecify.annotations.NullMarked;
