/** The settings that all four services share. */
@NullMarked
package dev.steward.runtime.settings;

import org.jspecify.annotations.NullMarked;
