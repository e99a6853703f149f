"""Pattern texts to `Pattern` values and back, with a module for each format. Nothing here touches a disk or a network.

It may import `engine`, `rules`, `errors` and `text`. `reader` and `writer` are the ways in and out; `signs` and
`writer` each have a table of the formats. `binary` deals with files that are not yet text, and `splitting` with texts
of several patterns. Below the formats is what they share: `pattern`, `options`, `comments`, `rule_field`, `suffix`,
`state_tree`, `scanning`, `gathering` and `decompression`.
"""
