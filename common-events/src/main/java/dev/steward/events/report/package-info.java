/**
 * Holds the reports that Steward publishes. Their constructors never refuse a text: they make it storable and cut it to
 * length.
 */
@NullMarked
package dev.steward.events.report;

import org.jspecify.annotations.NullMarked;
