/** The rules of the updater, as pure functions. {@code JujuControllerReportPlanner} is the reconciler's entry point. */
@NullMarked
package dev.steward.updater.controller.rules;

import org.jspecify.annotations.NullMarked;
