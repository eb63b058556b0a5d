// The server draws everything and holds every rule. These modules only connect, send and keep the reader's place.
import "../vendor/htmx.min.js";
import "./forms/index.js";
import "./alerts.js";
import "./copy.js";
import "./dice.js";
import "./downloads.js";
import "./focus.js";
import "./forecast.js";
import "./options.js";
import "./skip.js";
import "./table.js";
import "./tracker.js";
