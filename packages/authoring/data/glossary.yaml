# Model-written. `pictures` maps an id, with an optional colour, to the words that should find it first.
pictures:
  noto:goose: goose, geese, 鹅, 大鹅
  emoji:honeybee: bee
  emoji:automobile: car
  emoji:game-die: dice, 骰子
  emoji:closed-book: book, 书
  emoji:triangular-flag: flag, 旗子
  emoji:shortcake: cake, 蛋糕
  emoji:hot-pepper: chili, chilli
  emoji:pot-of-food: soup, stew, hot pot, 汤, 火锅
  emoji:dumpling: steamed bun, 包子
  emoji:moon-cake: 茶饼
  emoji:butter: tofu, 豆腐, 臭豆腐
  emoji:meat-on-bone: barbecue, 烧烤, 烤肉
  emoji:poultry-leg: roast duck, roast chicken, 烤鸭, 烤鸡
  emoji:tropical-drink: lemonade, juice bar, 柠檬水
  emoji:coconut: coconut water, 椰子水
  emoji:jar: protein powder, 蛋白粉
  emoji:glass-of-milk: glass, cup, 杯, 杯子, 水杯
  emoji:roll-of-paper: tissue, 纸巾
  emoji:duck: 鸭, 小鸭
  emoji:blackbird: crow, raven, 乌鸦
  emoji:cricket: locust, grasshopper, 蝗虫
  'emoji:beetle #9ccc3f': aphid, 蚜虫
  'emoji:butterfly #b79b7a': moth, 飞蛾
  emoji:house-with-garden: farm, 农场
  emoji:hut: teahouse, workshop, 茶馆, 作坊
  emoji:confetti-ball: festival, 节日
  emoji:money-with-wings: debt, wage, 债务, 工资
  emoji:man-in-steamy-room: sauna, 桑拿
  emoji:man-rowing-boat: rowing machine, 划船机
  'icon:pumpkin #ff8a3d': pumpkin, 南瓜
  'icon:skeleton #eee6d3': skeleton, 骷髅兵
  'icon:orc-head #6fbf4a': orc, 兽人
  'icon:broadhead-arrow #d9b382': arrow, 箭
  'icon:folded-paper #ffb3c7': handkerchief, napkin, 手帕
  'icon:towel #ffb86b': towel rack, 毛巾架
  'icon:weight-lifting-up #ff8a3d': bench press, 卧推
  'icon:gym-bag #4fb3ff': gym bag, 健身包
  'icon:old-wagon #c98a4b': wagon, cart, 马车
  'shape:water-boiler #6cc4ff': water cooler
  'shape:stove #ff8a3d': oven, stove, 烤箱
  emoji:basket: 篮, 竹篮, 篮子, 筐
  emoji:1st-place-medal: gold medal, 金牌
  'icon:black-knight-helm #b9c7dc': knight, 骑士
  'icon:galleon #c98a4b': pirate ship, galleon, 海盗船
  'icon:goblin-head #6fbf4a': goblin, 哥布林
  emoji:coin: gold, money, currency, gold coin, 金币, 铜钱, 货币, 钱, 金钱
  emoji:gem-stone: gem, diamond, jewel, crystal, 钻石, 宝石, 水晶
  emoji:high-voltage: energy, stamina, lightning, bolt, power, 体力, 能量, 闪电, 电
  emoji:glowing-star: xp, experience, reputation, 经验, 声望
  emoji:star: level, 星星, 等级
  emoji:red-heart: heart, health, life, hp, 生命, 血量, 爱心
  emoji:hourglass-not-done: time, timer, hourglass, 时间, 沙漏
  emoji:locked: lock, 锁
  emoji:wrapped-gift: gift, reward, present, 奖励, 礼包
  emoji:package: parcel, box, crate, cargo, 箱子, 箱, 货物, 盒子
  emoji:scroll: quest, task, recipe, 任务, 配方, 卷轴
  emoji:receipt: order, bill, 订单
  emoji:trophy: achievement, 成就
  emoji:convenience-store: shop, store, 商店, 店铺, 店
  emoji:hammer-and-wrench: upgrade, build, renovate, tool, 升级, 装修, 建造, 工具
  emoji:cup-with-straw: drink, soda, shake, protein shake, smoothie, 饮品, 饮料, 奶昔
  emoji:beverage-box: juice, 果汁
  emoji:droplet: water, 水
  emoji:hot-beverage: coffee, 咖啡
  emoji:teacup-without-handle: tea, teacup, 茶, 茶杯
  emoji:leaf-fluttering-in-wind: leaf, leave, tea leaf, tea leave, 叶子, 茶叶, 树叶, 鲜叶
  emoji:steaming-bowl: noodle, ramen, 面条, 面, 拉面
  emoji:oden: skewer, kebab, 烤串, 串
  emoji:shallow-pan-of-food: wok, pan, 炒锅, 锅
  emoji:red-paper-lantern: lantern, 灯笼
  emoji:deciduous-tree: tree, 树
  emoji:seedling: sprout, plant, 幼苗, 植物, 芽, 苗
  emoji:chestnut: seed, 种子
  emoji:blossom: flower, 花, 花朵
  emoji:sheaf-of-rice: wheat, grain, 小麦, 麦子
  emoji:rock: stone, asteroid, meteor, boulder, 石头, 陨石, 小行星
  emoji:wood: log, timber, 木材, 木头
  emoji:rocket: spaceship, starship, 飞船
  emoji:flying-saucer: ufo
  emoji:satellite: space station, 空间站
  emoji:ringed-planet: planet, 星球, 行星
  emoji:fuel-pump: fuel, 燃料
  emoji:alien-monster: monster, enemy, 怪物, 敌人
  emoji:ogre: boss, demon, 首领, 魔王
  emoji:bug: caterpillar, pest, 害虫, 虫子
  emoji:snail: slug, 鼻涕虫
  emoji:octopus: kraken, 海怪
  emoji:skull-and-crossbones: poison, pirate, 毒, 海盗
  emoji:man-mage: wizard, witch, 巫师, 法师
  emoji:cook: chef, 厨师
  emoji:farmer: 农夫, 农民, 茶农
  emoji:construction-worker: worker, helper, 工人, 帮手
  emoji:person-lifting-weights: coach, gym, trainer, 教练, 健身房, 健身
  emoji:cloud-with-rain: rain, 雨, 下雨
  emoji:cloud-with-lightning-and-rain: storm, 暴风雨, 风暴
  emoji:snowflake: snow, winter, frost, 冬, 冬天, 雪
  emoji:cherry-blossom: spring, 春, 春天
  emoji:sun: summer, sunny, 夏, 夏天, 晴天
  emoji:maple-leaf: autumn, 秋, 秋天
  emoji:crescent-moon: moon, night, 月亮, 夜晚
  emoji:water-wave: wave, sea, ocean, 海浪, 海
  emoji:fire: flame, campfire, 火焰, 篝火
  emoji:collision: explosion, blast, 爆炸
  emoji:light-bulb: light, lamp, 灯
  emoji:world-map: map, 地图
  emoji:dagger: knife, 刀
  emoji:bow-and-arrow: bow, archer, 弓, 弓箭, 弓箭手
  emoji:pick: pickaxe, 镐
  emoji:couch-and-lamp: sofa, couch, lounge, 沙发, 休息区
  emoji:bellhop-bell: reception, front desk, 前台
  emoji:person-swimming: pool, swimming pool, 泳池, 游泳池
  emoji:person-in-lotus-position: yoga, yoga studio, 瑜伽
  emoji:person-biking: exercise bike, spin bike, 动感单车
  emoji:person-running: runner, 跑步
  emoji:running-shoe: sneaker, 运动鞋
  emoji:wastebasket: trash, bin, sell, 垃圾桶, 出售
  emoji:joker: card, 卡牌
  emoji:lab-coat: bathrobe, robe, 浴袍
  emoji:amphora: relic, artifact, 遗物
  person:customer: customer, guest, 顾客, 客人
  hero:player: hero, player, adventurer, 英雄, 玩家, 主角
  'icon:broadsword #b9c7dc': sword, 剑, 宝剑
  'icon:round-potion #ff5d8f': potion, elixir, 药水
  'icon:locked-chest #d99441': chest, treasure, treasure chest, 宝箱, 宝藏
  'icon:towel #6cc4ff': towel, 毛巾, 浴巾
  'icon:water-bottle #6cc4ff': bottle, water bottle, 水瓶, 瓶子, 矿泉水, 水壶
  'icon:lighthouse #f4e3c1': lighthouse, 灯塔
  'icon:stone-tower #b3b9c9': tower, 塔, 防御塔
  'icon:slime #6fdc6a': slime, 史莱姆
  'icon:gold-bar #ffc53d': ingot, gold bar, 金条, 元宝
  'icon:ore #a8b2c4': ore, 矿石, 矿
  'icon:bullets #ffc53d': bullet, ammo, 子弹
  'icon:breastplate #b9c7dc': armor, armour, 盔甲, 护甲
  'icon:rolled-cloth #b38cff': mat, yoga mat, 瑜伽垫, 垫子
  'icon:lockers #7fb2e6': locker, locker room, 储物柜, 更衣室, 柜
  'icon:vending-machine #ff7a6b': vending machine, dispenser, 售货机, 饮水机, 饮料机
  'icon:washing-machine #dbe7f5': washing machine, washer, 洗衣机
  'shape:storefront #ff7a59': stall, booth, 摊位, 小摊, 摊
  'shape:dumbbell #7d8cff': dumbbell, barbell, weight, 哑铃, 杠铃, 器材
  'shape:kettlebell #ff8a3d': kettlebell, 壶铃
  'shape:jump-rope #ff6b8b': jump rope, skipping rope, 跳绳
  'shape:run-fast #2fcfc4': treadmill, 跑步机
  'shape:engine #ff8a3d': engine, 引擎, 发动机

# Chinese words with no emoji, by the English that finds them.
words:
  anvil: 铁砧
  barn: 谷仓, 仓库
  barrel: 木桶
  boots: 靴
  bridge: 桥
  cannon: 大炮, 炮, 炮台, 炮塔
  cape: 披风, 斗篷
  cauldron: 坩埚, 大锅
  claw: 爪, 爪子
  crossbow: 弩
  crown: 皇冠, 王冠
  fence: 栅栏, 篱笆
  fireball: 火球
  flour: 面粉
  fountain: 喷泉
  furnace: 熔炉, 炉子, 烤炉, 炉
  gate: 大门, 城门
  golem: 傀儡, 石像
  grass: 草, 草地
  helmet: 头盔
  laser: 激光
  necklace: 项链
  pagoda: 宝塔, 亭子
  pearl: 珍珠
  portal: 传送门
  punching bag: 沙袋
  rope: 绳子
  scarecrow: 稻草人
  shovel: 铲子
  spear: 长矛, 矛
  staff: 法杖
  table: 桌子
  tank: 坦克
  tentacle: 触手
  torch: 火把
  trap: 陷阱
  wall: 墙, 城墙
  watering can: 洒水壶
  well: 井, 水井
  windmill: 风车

# A colour word before a noun recolours the picture.
colours:
  '#f0483e': red, 红, 红色
  '#ff8a3d': orange, 橙色
  '#ffd43b': yellow, 黄, 黄色
  '#ffc02e': gold, golden, 金, 金色, 黄金
  '#4cc366': green, 绿, 绿色
  '#2fcfc4': teal, cyan, 青色
  '#3f9bff': blue, 蓝, 蓝色
  '#9d6bff': purple, violet, 紫, 紫色
  '#ff8fb8': pink, 粉, 粉色, 粉红色
  '#a9713f': brown, wooden, 棕色, 木
  '#cd8a4d': bronze, copper, 铜, 青铜
  '#c3ccd9': silver, steel, 银, 银色, 白银
  '#8b94a3': grey, gray, iron, 灰色, 铁
  '#f4f4f7': white, 白, 白色
  '#3d3d4d': black, 黑, 黑色
