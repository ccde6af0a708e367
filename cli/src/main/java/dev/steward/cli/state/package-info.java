/** What the topics say about each model, application and controller, held in memory. */
@NullMarked
package dev.steward.cli.state;

import org.jspecify.annotations.NullMarked;
