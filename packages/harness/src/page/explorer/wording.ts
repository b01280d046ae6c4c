/**
 * What games call things, in English and Chinese. These only steer the explorer and choose between explanations:
 * a game in other words is still played, and no word alone fails a game.
 */

export const PAUSED_TEXT = /^\W*(game )?paused?\W*$|^paused\b|^\W*(游戏)?已?暂停中?\W*$/im;

export const ENDED_TEXT =
  /game\s*over|you (win|won|lose|lost|died|survived|escaped|crashed)|(play|try) again|victory|defeat(ed)?\W*$|time'?s up|the end\W*$|level (complete|clear)|congratulations|游戏结束|再来一|再玩一|再试一|胜利|失败|通关/im;

export const TITLE_TEXT =
  /\b(tap|click|press|touch|hit)\b.{0,24}\bto (start|play|begin)\b|^[^\p{L}]*(start|play|begin|(new|start|play) game|press start|开始|开始游戏|.{0,6}点击.{0,6}开始.{0,4})[^\p{L}]*$/imu;

export const MENU_SCENE =
  /menu|title|splash|boot|load|intro|start|home|lobby|select|option|setting|help|instruct|howto|credit|pause|over$|over(?!world)|result|score|summary|end$|ending|win$|won$|victory|lose$|lost$|defeat|death/i;

export const ENDING_SCENE = /over(?!world)|result|score|summary|end|win|won|victory|lose|lost|defeat|death|pause/i;

export const ENTERS_PLAY =
  /start|play|begin|continue|resume|again|retry|next|\bok\b|\bgo\b|close|back|ENTER$|SPACE$|开始|继续|再|确定|关闭|返回/i;

export const LEAVES_PLAY =
  /restart|reset|quit|exit|menu|home|pause|give up|new game|setting|language|^(R|P|ESC)$|重新|重置|退出|菜单|暂停|设置/i;

export const PAUSES = /^(P|ESC)$|pause|暂停|⏸/i;
