/** The undertaker's rules, as pure functions. */
@NullMarked
package dev.steward.undertaker.model;

import org.jspecify.annotations.NullMarked;
