import type { Language } from './language.js';

/** What each of the verifier's findings means to a creator. Its own message, beneath, is for whoever mends the code. */
const HEADLINES: Record<string, [en: string, zh: string]> = {
  'syntax-error': ['The code has a syntax error', '代码有语法错误'],
  'type-error': ['The code has a type error', '代码有类型错误'],
  'broken-import': ['The code asks for something that is not there', '代码引用了不存在的内容'],
  'missing-script': ['The page names a script that is not there', '页面引用的脚本不存在'],
  'bad-config': ['A settings file cannot be read', '配置文件无法读取'],
  'more-errors': ['There are more errors', '还有更多错误'],

  'no-game': ['The page never starts a game', '页面没有启动游戏'],
  'no-scene': ['No scene ever runs', '没有任何场景在运行'],
  'no-renderer': ['The game is set to draw nothing', '游戏被设成了不绘制画面'],
  'not-booted': ['The game stops before its first screen', '游戏在第一个画面出现前就停了'],
  'asset-failed': ['A picture or sound does not load', '有图片或声音加载失败'],
  'outside-asset': ['The game needs a file from another site', '游戏依赖外部网站的文件'],

  exception: ['The game crashes in play', '游玩时程序崩溃'],
  'unhandled-rejection': ['A task in the background fails', '有后台任务出错'],
  'console-error': ['The game reports an error', '游戏报告了一个错误'],
  'engine-warning': ['The engine misses or ignores something', '引擎发现有内容缺失或被忽略'],
  'empty-animation': ['An animation has no frames', '有动画是空的'],
  'log-flood': ['The game floods its log', '游戏输出了过多日志'],

  'blank-screen': ['A screen is blank', '有一个画面是空白的'],
  'missing-texture': ['A picture is missing', '有图片缺失'],
  'unrendered-texture': ['A drawing never appears', '有绘制的内容没有显示出来'],
  'nan-position': ['Something has lost its place on the screen', '有物体的位置无效'],
  'broken-text': ['A text on the screen is garbled', '画面上有文字显示异常'],

  hang: ['The game freezes', '游戏卡死'],
  'frames-stopped': ['The picture stops moving', '画面停止刷新'],
  'loop-stopped': ['The game stops and cannot go on', '游戏停住后无法继续'],
  'slow-frames': ['The game runs too slowly', '游戏运行太卡'],
  'out-of-memory': ['The game runs out of memory', '游戏耗尽了内存'],
  'blocking-dialog': ['A browser dialog holds up the game', '浏览器弹窗挡住了游戏'],

  'cannot-start': ['There is no way into play', '无法进入游戏'],
  'no-effect': ['The controls do nothing', '操作没有任何效果'],
  'dead-after-restart': ['The controls are dead after a restart', '重新开始后操作失灵'],
  'permanent-pause': ['A pause never ends', '暂停后无法恢复'],
  'cannot-go-on': ['The game cannot be continued or played again', '无法继续或重新开始'],
  'dead-key-event': ['A key never works', '有按键始终无效'],

  'restart-leak': ['Something piles up with each restart', '每次重新开始都有内容残留'],
  'unbounded-growth': ['Something piles up as play goes on', '游玩越久，堆积的内容越多'],

  'expectation-failed': ['A rule does not work as designed', '有规则与设计不符'],
  'value-not-shown': ['A number is not shown to the player', '有数值没有显示给玩家'],
  vacuous: ['This happens even when the player does nothing', '玩家不操作也会出现这个结果'],
  'missing-control': ['A designed control is missing', '缺少设计中的按钮或操作'],
  'missing-state': ['A designed value is missing', '缺少设计中的数值'],
  'given-refused': ['A test could not be set up', '无法设置测试所需的进度'],
  'invalid-spec': ['The play spec has a mistake', '验收规格有误'],
  'unknown-key': ['The play spec names a key that does not exist', '验收规格用到了不存在的按键'],
  'no-probe': ['The game cannot be checked against its design', '无法对照设计检查这个游戏'],
  'play-ended': ['Play broke off before this could be checked', '试玩中断，没能完成这项检查'],

  'goal-unreachable': ['An ending cannot be reached', '有结局无法达成'],
  'action-unreachable': ['An action cannot be reached on the screen', '有操作在画面上点不到'],
  'bot-gave-up': ['The bot did not get to the ending', '机器人没能玩到结局'],
  'bot-unlucky': ['The bot did not get to the ending', '机器人没能玩到结局'],
  'content-fault': ['The game’s own check finds a fault in its content', '游戏自检发现内容有误'],
  'cannot-play-again': ['There is no way to play again', '结束后无法再来一局'],
  'stale-state': ['A new round keeps things from the last', '新的一局残留了上一局的状态'],

  'not-wired': ['One system has no effect on another', '有系统之间没有联动'],
  'missing-action': ['A designed action is missing', '缺少设计中的操作'],

  'dead-end': ['The player can be left with nothing to do', '玩家可能陷入无事可做的死局'],
  'free-money': ['There is a way to endless money', '存在无限刷钱的漏洞'],
  'not-a-number': ['A value stops being a number', '有数值变成了无效值'],
  'negative-currency': ['A currency goes below zero', '有货币变成了负数'],
  'unreachable-unlock': ['Something can never be unlocked', '有内容永远无法解锁'],
  'late-unlock': ['Something unlocks later than designed', '有内容解锁得比设计的晚'],
  'rules-threw': ['The game’s rules crash', '游戏规则运行出错'],

  'progress-lost': ['Progress is lost on a reload', '刷新后进度丢失'],
  'damaged-save': ['A damaged save stops the game', '存档损坏时游戏无法启动'],
  'old-save': ['Players’ old saves do not load', '玩家的旧存档无法读取'],

  'control-off-screen': ['A control is off the screen', '有按钮在屏幕之外'],
  'control-covered': ['A control is covered', '有按钮被挡住'],
  'control-too-small': ['A control is too small to tap', '有按钮太小，不好点'],
  'hit-area-displaced': ['A control answers in the wrong place', '按钮的点击区域错位'],
  'text-clipped': ['A text runs off the screen', '有文字超出屏幕'],
  'text-overflow': ['A text spills out of its panel', '有文字溢出面板'],
  'text-overlap': ['Two texts overlap', '有文字互相重叠'],
  'missing-glyph': ['The font lacks a character', '字体缺字'],

  'frame-dependent': ['The game’s speed depends on the screen', '游戏速度随屏幕刷新率变化'],
};

/** Nothing for a code from a newer verifier. */
export const headlineOf = (code: string, language: Language): string | undefined =>
  Object.hasOwn(HEADLINES, code) ? HEADLINES[code]![language === 'en' ? 0 : 1] : undefined;
