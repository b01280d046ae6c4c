/**
 * What games call things, in English and Chinese. These steer the explorer and choose between explanations: a game
 * in other words is still played, and no word alone fails a game.
 */

export const PAUSED_TEXT = /^[^\p{L}]*((game )?paused?|(游戏)?已?暂停中?)[^\p{L}]*$|^paused\b/imu;

const ENDED_ENGLISH =
  /game\s*over|you (win|won|lose|lost|died|survived|escaped|crashed)|(play|try) again|(victory|defeat(ed)?|the end)\W*$|time'?s up|level (complete|clear)|congratulations/im;
const ENDED_CHINESE =
  /^[^\p{L}\d]*(恭喜|挑战|游戏|战斗|你)?(结束|再[来玩试]一|胜利|失败|通关|赢了|输了)\p{L}?(\P{L}|$)/mu;
/** The rules of a game also speak of its endings. */
const CONDITION = /\b(if|when|until|unless|or|before|means)\b/i;

export const saysEnded = (text: string) =>
  ENDED_CHINESE.test(text) ||
  (ENDED_ENGLISH.test(text) &&
    text
      .split('\n')
      .some(
        (line) => ENDED_ENGLISH.test(line) && !CONDITION.test(line.replace(/\bor (tap|click|press|space|enter)/i, '')),
      ));

export const TITLE_TEXT =
  /\b(tap|click|press|touch|hit)\b.{0,24}\bto (start|play|begin)\b|^[^\p{L}]*(start|play|begin|(new|start|play) game|press start|开始|开始游戏|.{0,6}点击.{0,6}开始.{0,4})[^\p{L}]*$/imu;

const INVITATION =
  /\b(click|tap|press|touch|hit)\b.{0,24}\bto (restart|retry|replay|continue|resume|(play|try) again)\b|^[^\p{L}]*(restart|retry|play again|重新开始|再[来玩试]一[次局])[^\p{L}]*$|(点击|按).{0,8}(重新开始|重来|再[来玩试]|继续)/iu;
/** Ways on that are the browser's, or a gamepad's. */
const BEYOND_THE_GAME = /F5|refresh|reload|ctrl|cmd|pad|controller|刷新/i;

/** The line that tells the player how to go on, or to begin again. */
export const invitationIn = (text: string) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .find((line) => line.length < 80 && INVITATION.test(line) && !BEYOND_THE_GAME.test(line));

export const ASKS_TO_HOLD = /\bhold\b|按住|长按/i;

export const ENTERS_PLAY =
  /start|play|begin|continue|resume|again|retry|next|\bok\b|\bgo\b|close|back|^ENTER$|^SPACE$|开始|继续|再|确定|关闭|返回/i;

export const PAUSES = /^(P|ESC)$|pause|暂停|⏸/i;

const LEAVES_PLAY =
  /\b(restart|reset|quit|exit|menu|home|give up|new game|settings?|language)\b|^R$|重新|重置|退出|菜单|设置/i;
const SETS_SOUND = /\b((un)?mute|sound|music|audio|fullscreen)\b|^M$|静音|音乐|🔊|🔇/i;

/** A control that leaves the round, and not one that plays it. */
export const isExit = (label = '') => LEAVES_PLAY.test(label) || PAUSES.test(label);

/** A game in which only these work cannot be played. */
export const isBesidePlay = (label = '') => isExit(label) || SETS_SOUND.test(label);

const wordsOf = (sceneKey: string) =>
  sceneKey
    .replaceAll(/([a-z])([A-Z])/g, '$1 $2')
    .replaceAll(/[^a-z]+|scene|screen/gi, ' ')
    .toLowerCase();

const ENDING_SCENE =
  /\b((game)?over|results?|(high)?scores?|summary|end(ing)?|outro|win|won|victory|lose|lost|defeat|death|pause)\b/;
const OPENING_SCENE =
  /\b((main)?menu|title|splash|boot(loader)?|(pre)?load(er|ing)?|intro|start|home|lobby|select(ion)?|options?|settings?|help|instructions?|how ?to|credits?)\b/;

export const isEndingScene = (key: string) => ENDING_SCENE.test(wordsOf(key));

/** `Start`, `HomeRun` and `ScoreAttack` may well be play; these are not. */
export const isSurelyMenuScene = (key: string) =>
  /\b((main)?menu|title|splash|lobby|select(ion)?)\b/.test(wordsOf(key));

export const isMenuScene = (key: string) => OPENING_SCENE.test(wordsOf(key)) || ENDING_SCENE.test(wordsOf(key));
