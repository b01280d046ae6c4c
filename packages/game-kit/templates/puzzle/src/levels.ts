/** `#` wall, `.` floor, `o` goal, `@` the hero, `$` a box, `*` a box on a goal. A space is outside. */
export const LEVELS: string[][] = [
  `
#######
#.....#
#@.$.o#
#.....#
#######`,
  `
 ######
##...o#
#@.$#.#
#..$.o#
#...###
#####`,
].map((text) => text.split('\n').slice(1));
