/** What Steward tells the sender. No constructor here refuses a text: it is made storable and cut to length. */
@NullMarked
package dev.steward.events.report;

import org.jspecify.annotations.NullMarked;
