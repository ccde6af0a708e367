/** Reads the files that users write: definitions, Kubernetes manifests and raw events. */
@NullMarked
package dev.steward.cli.file;

import org.jspecify.annotations.NullMarked;
