// Tells the server the path of the app's frame, if it is in one. Streamlit reports only the page around the frame.

/** @param {Component<{ known: boolean }>} component */
export default function ({ data, setTriggerValue }) {
  if (window !== parent && !data.known) setTriggerValue("path", new URL(".", location.href).pathname);
}
