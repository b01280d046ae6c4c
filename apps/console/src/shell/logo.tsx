import styles from './shell.module.css';

export function Logo() {
  return (
    <span className={styles.logo}>
      <img src={`${import.meta.env.BASE_URL}logo.svg`} alt="" width={32} height={32} />
      <span>Ninegate</span>
    </span>
  );
}
