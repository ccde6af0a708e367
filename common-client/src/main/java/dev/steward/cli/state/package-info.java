/** Keeps in memory what the topics say about each model, application and external controller. */
@NullMarked
package dev.steward.cli.state;

import org.jspecify.annotations.NullMarked;
