/** The updater's rules, as pure functions. */
@NullMarked
package dev.steward.updater.model;

import org.jspecify.annotations.NullMarked;
